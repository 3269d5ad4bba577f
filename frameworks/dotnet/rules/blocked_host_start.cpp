#include "languages/csharp/host/host.h"
#include "rules/rule.h"

namespace kafkalint::blocked_host_start {
namespace {

/// The host traces such a poll as what blocks its own thread.
void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts ||
        application.framework_facts->framework != &csharp::HostFramework())
      continue;
    for (const Effect& effect : application.trace) {
      if (effect.kind != Effect::Kind::kBlocked || !effect.path.empty()) continue;
      findings.push_back(
          {.span = effect.span,
           .subject = "start",
           .message = "a hosted service waits for records before its first await, so the web server and later services "
                      "do not start while it waits",
           .label = "blocks the host's start",
           .help = "run the loop in Task.Run, or put `await Task.Yield()` first in ExecuteAsync",
           .profiles = application.profiles});
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "blocked-host-start",
    .severity = Severity::kWarning,
    .summary = "A hosted service of .NET polls before it yields, and so keeps the rest of the program from starting.",
    .why =
        R"(.NET's host starts its services one after another, and the web server last. It goes on when `StartAsync` returns. For a
`BackgroundService` that is when `ExecuteAsync` first waits for a task. `Consume` is not asynchronous, so on a quiet topic the
program does not answer its health checks.

It is reported where a web server or another hosted service starts later. For `ExecuteAsync`, the project must target a release before
.NET 10. It is not reported where the program sets `ServicesStartConcurrently`.)",
    .bad = R"code(-- Billing.csproj --
<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
</Project>
-- Program.cs --
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddHostedService<Orders>();
builder.Build().Run();
-- Orders.cs --
using Confluent.Kafka;

public class Orders : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { BootstrapServers = "kafka.example.com:9092", GroupId = "billing" };
        using var consumer = new ConsumerBuilder<Ignore, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
            await Bills.WriteAsync(consumer.Consume(token));
    }
}
)code",
    .good = R"code(-- Orders.cs --
using Confluent.Kafka;

public class Orders : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken token)
    {
        await Task.Yield();
        var config = new ConsumerConfig { BootstrapServers = "kafka.example.com:9092", GroupId = "billing" };
        using var consumer = new ConsumerBuilder<Ignore, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
            await Bills.WriteAsync(consumer.Consume(token));
    }
}
)code",
    .check = Check,
};

}  // namespace kafkalint::blocked_host_start
