// Closes a session in each state that it can be in. The server is stubborn-server.ts, and the token chooses what it does.
using System;
using System.Collections;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Throwdown;

static class Closing
{
    public static async Task Run(string url)
    {
        await Unused(url);
        await Online(url);
        await AfterDispose(url);
        await Offline(url);
        await ToldToWait(url);
        await Connecting();
        await FromHandler(url, "on the main thread");
        await Task.Run(() => FromHandler(url, "on the pool"));
        await Task.Run(() => DuringHandler(url));
        await CatchingUp(url);
    }

    static async Task Unused(string url)
    {
        var session = new Session(new Client(url, "quiet"));
        await session.Close();
        await Report("unused", session.Connect());
    }

    static async Task Online(string url)
    {
        var session = new Session(new Client(url, "quiet"));
        await session.Connect();
        var unanswered = session.Read("any");
        // An engine that is quitting cannot await, so it blocks the thread that the events are posted to.
        Task.WaitAll(session.Close(), session.Close());
        await Report("online, twice, blocking", unanswered);
    }

    static async Task AfterDispose(string url)
    {
        var session = new Session(new Client(url, "quiet"));
        await session.Connect();
        var unanswered = session.Read("any");
        session.Dispose();
        await session.Close();
        await Report("after Dispose", unanswered);
    }

    static async Task Offline(string url)
    {
        var session = new Session(new Client(url, "away"));
        var dropped = new TaskCompletionSource<bool>();
        session.OnlineChanged += isOnline => { if (!isOnline) dropped.TrySetResult(true); };
        var unanswered = session.Read("any");
        await dropped.Task;
        await session.Close();
        await Report("offline", unanswered);
    }

    static async Task ToldToWait(string url)
    {
        var session = new Session(new Client(url, "busy"));
        await session.Connect();
        var putOff = session.Read("later");
        // Answers keep their order, so by this one's the first request has been put off.
        await Scenario.CodeOf(session.Read("missing"));
        await session.Close();
        await Report("told to wait", putOff);
    }

    static async Task Connecting()
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        var session = new Session(new Client($"http://{listener.LocalEndpoint}"));
        var connecting = session.Connect();
        using (var accepted = listener.AcceptSocket())
        {
            // The handshake has begun, and is never answered.
            accepted.Receive(new byte[4096]);
            await session.Close();
            await Report("connecting", connecting);
        }
        listener.Stop();
    }

    static async Task FromHandler(string url, string where)
    {
        var session = new Session(new Client(url, "quiet"));
        var closed = new TaskCompletionSource<bool>();
        session.OnlineChanged += async _ =>
        {
            await session.Close();
            closed.SetResult(true);
        };
        var unanswered = session.Read("any");
        await closed.Task;
        await Report($"from a handler {where}", unanswered);
    }

    static async Task DuringHandler(string url)
    {
        var session = new Session(new Client(url, "quiet"));
        var entered = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
        var released = new ManualResetEventSlim();
        session.OnlineChanged += _ =>
        {
            entered.SetResult(true);
            released.Wait();
        };
        var unanswered = session.Read("any");
        await entered.Task;
        var closing = session.Close();
        await Scenario.CodeOf(unanswered);
        Console.WriteLine($"waits for a handler: {!closing.IsCompleted}");
        released.Set();
        await closing;
        await Report("during a handler", unanswered);
    }

    static async Task CatchingUp(string url)
    {
        var session = new Session(new Client(url, "skipping"));
        var fetching = new TaskCompletionSource<bool>();
        session.Finished += _ => fetching.SetResult(true);
        var unanswered = session.Read("any");
        await fetching.Task;
        await session.Close();
        // Mono keeps timers of its own for HTTP connections, so they are not counted here.
        Console.WriteLine($"catching up: {await Outcome(unanswered)}");
    }

    static async Task Report(string state, Task call)
    {
        var timers = CountTimers();
        Console.WriteLine($"{state}: {await Outcome(call)}, {timers} timers");
    }

    static async Task<string> Outcome(Task call) => call.IsCompleted ? await Scenario.CodeOf(call) : "still running";

    /// <summary>No public API lists the timers that are set, so this reads Mono's own list.</summary>
    static int CountTimers()
    {
        const BindingFlags any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
        var type = typeof(Timer).GetNestedType("Scheduler", any);
        var scheduler = type.GetProperty("Instance", any).GetValue(null);
        var isDead = typeof(Timer).GetField("is_dead", any);
        lock (scheduler)
        {
            var timers = (IEnumerable)type.GetField("list", any).GetValue(scheduler);
            return timers.Cast<Timer>().Count(timer => !(bool)isDead.GetValue(timer));
        }
    }
}
