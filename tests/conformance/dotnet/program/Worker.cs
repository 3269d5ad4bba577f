public static class Worker
{
    public static void Main(string[] args)
    {
        var builder = Host.CreateApplicationBuilder(args);
        Probe.Register(builder.Services, builder.Configuration);
        using var host = builder.Build();
        host.Start();
    }
}
