// Both run on .NET and analysed. What it binds becomes the keys of a producer, where kafkalint shows its own answer.
using Confluent.Kafka;
using Microsoft.Extensions.Options;

public enum Protocol { Plaintext, SaslSsl }

public class Retry
{
    public int Attempts { get; set; } = 3;
    public string Topic { get; set; } = "retries";
}

public record Login(string User, int Port = 9092);

public class KafkaOptions
{
    public string GroupId { get; set; } = "no-group";
    public int? BatchSize { get; init; }
    public bool Commits { get; set; } = true;
    public Protocol Protocol { get; set; } = Protocol.Plaintext;
    [ConfigurationKeyName("client.rack")]
    public string Rack { get; set; } = "no-rack";
    public string Fixed { get; private set; } = "fixed";
    public string Field = "field";
    public string Late { get; set; } = "early";
    public Retry Retry { get; } = new();
    public List<string> Topics { get; set; } = ["first"];
    public Dictionary<string, string> Extra { get; set; } = new();
}

public interface IName { string Name { get; } }
public class Early : IName { public string Name => "early"; }
public class Last : IName { public string Name => "last"; }
public class Tried : IName { public string Name => "tried"; }

public class Probe(IOptions<KafkaOptions> options, IConfiguration configuration, IHostEnvironment host, IName name)
    : BackgroundService
{
    public static void Register(IServiceCollection services, IConfiguration configuration)
    {
        services.PostConfigure<KafkaOptions>(kafka => kafka.Late = kafka.GroupId + "-late");
        services.Configure<KafkaOptions>(configuration.GetSection("Kafka"));
        services.AddSingleton<IName, Early>().AddSingleton<IName, Last>().TryAddSingleton<IName, Tried>();
        services.AddHostedService<Probe>().AddHostedService<Probe>();
    }

    protected override Task ExecuteAsync(CancellationToken token)
    {
        var kafka = options.Value;
        var login = configuration.GetSection("Login").Get<Login>();
        var seen = new Dictionary<string, string>(kafka.Extra)
        {
            ["environment"] = host.EnvironmentName,
            ["service"] = name.Name,
            ["group"] = kafka.GroupId,
            ["batch"] = kafka.BatchSize.ToString(),
            ["commits"] = kafka.Commits ? "yes" : "no",
            ["protocol"] = kafka.Protocol.ToString(),
            ["rack"] = kafka.Rack,
            ["fixed"] = kafka.Fixed,
            ["field"] = kafka.Field,
            ["late"] = kafka.Late,
            ["retry"] = $"{kafka.Retry.Attempts} {kafka.Retry.Topic}",
            ["topics"] = string.Join(",", kafka.Topics),
            ["login"] = $"{login.User}:{login.Port}",
            ["indexed"] = configuration["kafka:retry:TOPIC"] ?? "none",
            ["wait"] = configuration.GetValue("Kafka:WaitMs", 7).ToString(),
        };
        new ProducerBuilder<byte[], byte[]>(seen).Build();
        return Task.CompletedTask;
    }
}
