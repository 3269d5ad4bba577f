// The work that a program does with a record. The variable WORK says how it goes.
let calls = 0;

exports.handle = async () => {
  calls += 1;
  console.log("started");
  if (process.env.WORK === "hang") await new Promise((resolve) => setTimeout(resolve, 600000));
  if (process.env.WORK === "fail-first" && calls === 1) throw new Error("no such customer");
  console.log("done");
};
