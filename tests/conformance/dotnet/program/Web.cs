public static class Web
{
    public static void Main(string[] args)
    {
        var builder = WebApplication.CreateBuilder(args);
        builder.WebHost.UseUrls("http://127.0.0.1:0");
        builder.Configuration.AddJsonFile("site.json");
        Probe.Register(builder.Services, builder.Configuration);
        using var application = builder.Build();
        application.Start();
    }
}
