// Runs each case of a file in one process. It is never analysed. The builders only stand in for Confluent.Kafka's.
using System.Reflection;
using System.Text.Json;

public record Case(string Folder, string Program, Dictionary<string, string> Variables, string[] Arguments);

public static class Driver
{
    public static readonly List<Dictionary<string, string>> Seen = [];

    public static void Main(string[] args)
    {
        var results = new List<object>();
        foreach (var each in JsonSerializer.Deserialize<Case[]>(File.ReadAllText(args[0])))
        {
            Directory.SetCurrentDirectory(each.Folder);
            foreach (var (name, value) in each.Variables) Environment.SetEnvironmentVariable(name, value);
            Seen.Clear();
            string thrown = null;
            try
            {
                Type.GetType(each.Program).GetMethod("Main").Invoke(null, [each.Arguments]);
            }
            catch (TargetInvocationException failure)
            {
                thrown = failure.InnerException.Message;
            }
            results.Add(new { seen = Seen.ToArray(), thrown });
            foreach (var name in each.Variables.Keys) Environment.SetEnvironmentVariable(name, null);
        }
        File.WriteAllText(args[1], JsonSerializer.Serialize(results));
    }
}

namespace Confluent.Kafka
{
    public class ProducerBuilder<TKey, TValue>(Dictionary<string, string> settings)
    {
        public void Build() => Driver.Seen.Add(settings);
    }

    public class ConsumerBuilder<TKey, TValue>(Dictionary<string, string> settings)
    {
        public ConsumerBuilder<TKey, TValue> Build() => this;

        // The thread that starts the host would wait here for good.
        public void Consume(CancellationToken token)
        {
            if (!Thread.CurrentThread.IsThreadPoolThread) throw new TimeoutException("the start is blocked");
            token.WaitHandle.WaitOne();
        }
    }
}
