public static class Classic
{
    public static void Main(string[] args)
    {
        using var host = Host.CreateDefaultBuilder(args)
            .ConfigureServices((context, services) => Probe.Register(services, context.Configuration))
            .ConfigureAppConfiguration(providers => providers.AddJsonFile("site.json").AddEnvironmentVariables("SITE_"))
            .Build();
        host.Start();
    }
}
