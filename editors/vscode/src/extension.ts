import { commands, ExtensionContext, OutputChannel, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// By name, as a language's id depends on which other extensions are installed.
const FILES = [
  "**/*.{properties,yml,yaml,toml,json,xml,conf,config,cfg,env,tf,tfvars,hcl,sh,txt,gradle,kts}",
  "**/*.{java,kt,py,go,rs,c,cc,cpp,cxx,h,hpp,cs,csproj}",
  "**/*.{ts,mts,cts,tsx,js,mjs,cjs,jsx}",
  "**/{Dockerfile,.env}*",
];

let client: LanguageClient | undefined;

async function start(outputChannel: OutputChannel): Promise<void> {
  const settings = workspace.getConfiguration("kafkalint");
  const command = settings.get("path", "kafkalint");
  const preset = settings.get<string>("preset", "none");
  const args = preset === "none" ? ["lsp"] : ["lsp", "--preset", preset];
  const documentSelector = FILES.map((pattern) => ({ scheme: "file", pattern }));
  client = new LanguageClient("kafkalint", { command, args }, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`"${command}" did not start. Install kafkalint, or set kafkalint.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

export async function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel("kafkalint");
  const restart = () => deactivate().then(() => start(output));
  context.subscriptions.push(
    output,
    commands.registerCommand("kafkalint.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("kafkalint") && restart()),
  );
  await start(output);
}
