// Both run on .NET and analysed, with and without its first await.
using Confluent.Kafka;

public class Starter(IConfiguration configuration) : BackgroundService
{
    public static void Main(string[] args)
    {
        var builder = WebApplication.CreateBuilder(args);
        builder.WebHost.UseUrls("http://127.0.0.1:0");
        builder.Services.AddHostedService<Starter>();
        using var application = builder.Build();
        application.Start();
    }

    protected override async Task ExecuteAsync(CancellationToken token)
    {
        if (configuration.GetValue<bool>("Yields")) await Task.Yield();
        var consumer = new ConsumerBuilder<string, string>(new Dictionary<string, string>()).Build();
        while (!token.IsCancellationRequested) consumer.Consume(token);
    }
}
