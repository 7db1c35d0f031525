// The C# side of clients.test.ts. It runs on one thread with a message loop, as a game does.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Throwdown;

sealed class MainThread : SynchronizationContext
{
    public readonly BlockingCollection<Action> Queue = new BlockingCollection<Action>();
    public override void Post(SendOrPostCallback run, object state) => Queue.Add(() => run(state));
}

static class Scenario
{
    static void Main(string[] args)
    {
        var main = new MainThread();
        SynchronizationContext.SetSynchronizationContext(main);
        var task = Run(args);
        while (!task.IsCompleted) main.Queue.Take()();
        task.GetAwaiter().GetResult();
    }

    // This resumes on the main thread, so the loop above is awake when it ends.
    static async Task Run(string[] args)
    {
        if (args[0] == "conform") await Conform(args[1], args[2], args[3]);
        else if (args[0] == "behave") await Behave(args[1], args[2]);
        else if (args[0] == "puppets") await Puppet.RunAll();
        else await Closing.Run(args[1]);
    }

    static async Task<Match> PlayOut(Session session, Match match, string gesture)
    {
        while (!match.IsFinished) match = await (match.IsMyTurn ? session.Move(match, gesture) : session.NextChange(match));
        return match;
    }

    public static async Task<string> CodeOf(Task task)
    {
        try { await task; return "accepted"; }
        catch (ThrowdownException error) { return error.Code + (error.Cancelled == null ? "" : " " + error.Cancelled); }
        catch (OperationCanceledException) { return "cancelled"; }
    }

    static async Task Conform(string url, string hostToken, string guestToken)
    {
        using (Session host = new Session(new Client(url, hostToken)), guest = new Session(new Client(url, guestToken)))
        {
            var challenge = new TaskCompletionSource<Match>();
            guest.Challenged += match => challenge.TrySetResult(match);
            await guest.Connect();
            Func<Match, Task<Match>, Task<Match>> duel = async (hosted, joining) =>
            {
                var ends = await Task.WhenAll(PlayOut(host, hosted, "rock"), PlayOut(guest, await joining, "paper"));
                Console.WriteLine($"{ends[0].Origin} {ends[0].Result.By}");
                return ends[0];
            };

            var house = await PlayOut(host, await host.CreateMatch(new MatchSettings { Bot = "champion", Rounds = 6 }), "rock");
            Console.WriteLine($"{house.Origin} {house.Result.By}");
            var invite = await host.CreateMatch();
            await duel(invite, guest.Join(invite.You.Invite));
            var challenged = await host.CreateMatch(new MatchSettings { Opponent = guest.Player.Id });
            await duel(challenged, guest.Accept(await challenge.Task));
            var quick = await duel(await host.QuickMatch(), guest.QuickMatch());
            await duel(await host.Rematch(quick), guest.Rematch(quick));
            var forged = await host.CreateMatch(new MatchSettings { Bot = "random", MoveSeconds = 777 });
            Console.WriteLine(await CodeOf(PlayOut(host, forged, "rock")));
            await Task.WhenAll(host.Close(), guest.Close());
        }
    }

    // The server has nothing to say for 20 seconds, which this session takes for a dead socket.
    // It makes no requests, so no answer has to beat its short limit, and the proxy has none to cut.
    static async Task OutlastSilence(Client client)
    {
        var session = new Session(client) { Silence = TimeSpan.FromSeconds(1) };
        var returned = new TaskCompletionSource<bool>();
        var arrivals = 0;
        session.OnlineChanged += isOnline => { if (isOnline && ++arrivals == 2) returned.SetResult(true); };
        await session.Connect();
        await returned.Task;
        await session.Close();
    }

    static async Task Behave(string url, string deadUrl)
    {
        Client client = new Client(url), rival = new Client(url);
        const string name = "石 \"🪨\" </b>\\";
        await Task.WhenAll(client.SignUp(name), rival.SignUp("rival"));
        Console.WriteLine($"name kept: {(await client.Me()).Name == name}");
        using (Session session = new Session(client), other = new Session(rival))
        {
            var threads = new HashSet<Thread> { Thread.CurrentThread };
            var events = new List<string>();
            session.Changed += _ => threads.Add(Thread.CurrentThread);
            session.Started += _ => events.Add("started");
            session.Finished += _ => events.Add("finished");
            var settings = new MatchSettings();
            var queued = await session.QuickMatch(settings);
            Console.WriteLine($"time left: {queued.TimeLeft > TimeSpan.Zero && queued.TimeLeft <= TimeSpan.FromSeconds(30)}");
            var impatience = new CancellationTokenSource();
            var abandoned = session.NextChange(queued, impatience.Token);
            impatience.Cancel();
            Console.WriteLine(await CodeOf(abandoned));
            await Task.WhenAll(PlayOut(session, queued, "paper"), PlayOut(other, await other.QuickMatch(), "rock"));
            var top = (await client.Leaderboard()).Items[0];
            Console.WriteLine($"leader: {top.Name == name} {top.Rank} {top.Points}");
            var stats = await client.Stats((await rival.Me()).Id);
            Console.WriteLine($"head to head: {stats.People.Wins} {stats.Streak} {stats.Gestures[0].Gesture} {stats.Gestures[0].Won}");
            Console.WriteLine(await CodeOf(client.Pool("undeclared")));
            Console.WriteLine($"{string.Join(" ", events)} on {threads.Count} thread");

            var invites = await Task.WhenAll(session.CreateMatch(settings), session.CreateMatch(settings));
            Console.WriteLine($"settings reused: {invites[0].Id != invites[1].Id}, {(await client.Rules(invites[0])).Gestures.Length} gestures");
            var classic = await client.Rules(invites[0]);
            Console.WriteLine($"rock is a fist: {classic.Emoji["rock"] == "\u270a"}, described: {classic.Description != null}");
            var byRock = classic.Wins.Single(pair => pair.Winner == "rock");
            Console.WriteLine($"rock beats {byRock.Loser}: {byRock.Reason}");
            await session.Cancel(invites[0]);
            Console.WriteLine(await CodeOf(other.Join(invites[0].You.Invite)));
            Console.WriteLine(await CodeOf(rival.Preview(invites[0].You.Invite)));

            await OutlastSilence(client);
            var waiting = session.NextChange(invites[1]);
            session.Dispose();
            Console.WriteLine(await CodeOf(waiting));
            await Task.WhenAll(session.Close(), other.Close());
        }
        var stale = new Session(new Client(url, "stale"));
        Console.WriteLine(await CodeOf(stale.Connect()));
        await stale.Close();
        Console.WriteLine(await CodeOf(client.Leaderboard("chess")));
        Console.WriteLine(await CodeOf(new Client(deadUrl) { Patience = TimeSpan.Zero }.Me()));
    }
}
