// A game that does what puppet.ts tells it, a line at a time, and prints the outcomes and its session's events.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Throwdown;

sealed class Puppet
{
    readonly Thread mainThread = Thread.CurrentThread;
    readonly string name;
    readonly Client client;
    readonly Session session;
    TaskCompletionSource<string> login;
    TaskCompletionSource<string> firstLogin;

    /// <summary>With no token, the client asks the test for one.</summary>
    Puppet(string name, string url, string token)
    {
        this.name = name;
        client = token == null ? new Client(url, GetToken) : new Client(url, token);
        session = new Session(client);
        session.Challenged += match => Say($"challenged {match.Id}");
        session.Started += match => Say($"started {match.Id}");
        session.Finished += match => Say($"finished {match.Id}");
        session.Removed += match => Say($"removed {match.Id}");
        session.OnlineChanged += isOnline => Say($"online {isOnline}");
        session.Failed += error => Say($"failed {error.Code}");
    }

    /// <summary>Each line, in either direction, starts with the name of the game that it belongs to.</summary>
    public static async Task RunAll()
    {
        var games = new Dictionary<string, Puppet>();
        for (string line; (line = await Task.Run(() => Console.ReadLine())) != null;)
        {
            // Events that were raised before a command are printed before its answer.
            await Task.Yield();
            var words = line.Split(' ');
            if (words[1] == "new") games[words[0]] = new Puppet(words[0], words[2], words.ElementAtOrDefault(3));
            else games[words[0]].Obey(words[1], words[2], words.Skip(3).ToArray());
        }
    }

    void Say(string line) => Console.WriteLine($"{name} {line}");

    Task<string> GetToken()
    {
        login = new TaskCompletionSource<string>();
        firstLogin = firstLogin ?? login;
        Say($"login {(Thread.CurrentThread == mainThread ? "main" : "elsewhere")}");
        return login.Task;
    }

    async void Obey(string id, string command, string[] args)
    {
        try
        {
            Say($"answer {id} {await Perform(command, args)}");
            // This holds the main thread until the next line comes, which is not obeyed.
            if (command == "block") Console.ReadLine();
        }
        catch (ThrowdownException error)
        {
            Say($"answer {id} {error.Code} {error.MatchId}".TrimEnd());
        }
    }

    async Task<object> Perform(string command, string[] args)
    {
        switch (command)
        {
            case "me": return (await client.Me()).Name;
            case "createToken": return (await client.CreateToken()).Token;
            case "endOtherTokens": await client.EndOtherTokens(); break;
            case "meAfterBlockedLogin": return await Task.Run(() => MeAfterBlockedLogin());
            case "leaderboard": return (await client.Leaderboard()).Items.Length;
            case "create": return (await session.CreateMatch(new MatchSettings { Bot = "random", Rounds = int.Parse(args[0]), MoveSeconds = int.Parse(args[1]) })).Id;
            case "own": return await PlayOwnRules(args[0]);
            case "quick": return (await session.QuickMatch(new MatchSettings { MoveSeconds = int.Parse(args[0]) })).Id;
            case "move": return (await session.Move(session.Matches.Single(match => match.Id == args[0]), "rock")).Last.Number;
            case "read": return (await session.Read(args[0])).Status;
            case "count": return session.Matches.Length;
            case "isOnline": return session.IsOnline;
            case "limits": return $"{session.Silence.TotalSeconds} {session.PingAfter.TotalSeconds} {session.PingTimeout.TotalSeconds}";
            case "connect": await session.Connect(); break;
            case "blockOnClose": session.Close().Wait(); break;
            case "quit":
                Throwdown.Internal.DataContractJsonSerializer.Stripped = null;
                await session.Close();
                break;
            case "giveToken": login.SetResult(args[0]); break;
            case "failLogin": login.SetException(new InvalidOperationException("The login service is down.")); break;
            case "giveFirstToken": firstLogin.SetResult(args[0]); break;
            case "failFirstLogin": firstLogin.SetException(new InvalidOperationException("The login has timed out.")); break;
            case "tokenLimit": return client.Tokens.Limit.TotalSeconds;
            case "setTokenLimit": client.Tokens.Limit = Seconds(args[0]); break;
            case "setWelcomeTime": session.WelcomeTime = Seconds(args[0]); break;
            case "block": break;
            case "strip": Throwdown.Internal.DataContractJsonSerializer.Stripped = args[0]; break;
            case "setPatience": client.Patience = Seconds(args[0]); break;
            case "setLimits":
                session.Silence = Seconds(args[0]);
                session.PingAfter = Seconds(args[1]);
                session.PingTimeout = Seconds(args[2]);
                break;
            default: return await PerformInGroup(command, args);
        }
        return "done";
    }

    /// <summary>Brings a game whose names would not do as XML, through which the serialiser goes.</summary>
    async Task<string> PlayOwnRules(string loser)
    {
        var rules = new RuleFile
        {
            Gestures = new[] { "big \"fire\"", "1/2", "__type" },
            Beats = new Dictionary<string, Dictionary<string, string>>
            {
                ["big \"fire\""] = new Dictionary<string, string> { [loser] = "burns" },
                ["__type"] = new Dictionary<string, string> { ["big \"fire\""] = "beats" },
            },
            Draws = new[] { new[] { "1/2", "__type" } },
            Emoji = new Dictionary<string, string> { ["1/2"] = "\U0001F33F" },
        };
        try
        {
            var match = await session.CreateMatch(new MatchSettings { OwnRules = rules, Bot = "random" });
            return $"{match.OwnRules} {(await client.Rules(match)).Wins[0].Reason}";
        }
        catch (ThrowdownException error) when (error.Faults != null)
        {
            return $"{error.Code} {List(error.Faults)}";
        }
    }

    /// <summary>Uses a client with no synchronisation context, whose first call of getToken blocks until the end.</summary>
    async Task<string> MeAfterBlockedLogin()
    {
        var end = new ManualResetEventSlim();
        var calls = 0;
        var other = new Client(client.Url.ToString(), () =>
        {
            if (Interlocked.Increment(ref calls) == 1) end.Wait();
            return Task.FromResult("second");
        });
        other.Tokens.Limit = TimeSpan.FromSeconds(0.1);
        var me = await other.Me();
        end.Set();
        return me.Name;
    }

    async Task<object> PerformInGroup(string command, string[] args)
    {
        switch (command)
        {
            case "host":
                var hosted = await session.CreateMatch(new MatchSettings { Pick = args[0], Capacity = int.Parse(args[1]) });
                return $"{hosted.Id} {hosted.You.Invite}";
            case "hostOnly":
                var run = await session.CreateMatch(new MatchSettings { Pick = "winner", Capacity = int.Parse(args[0]), HostPlays = false });
                return $"{run.Id} {run.You.Invite}";
            case "join": return (await session.Join(args[0], groups: bool.Parse(args[1]))).You.Seat;
            case "clientJoin": return (await client.Join(args[0], groups: true)).You.Seat;
            case "heldSeats": return session.Matches.Single(held => held.Id == args[0]).Seats.Length;
            case "nextSeat": return Show((await session.NextChange(session.Matches.Single(held => held.Id == args[0]))).You?.Seat);
        }
        var match = await session.Read(args[0]);
        switch (command)
        {
            case "sessionStart": return (await session.Start(match)).Status;
            case "clientStart": return (await client.Start(match)).Status;
            case "sessionRemove": return (await session.Cancel(match, args[1])).Seats.Length;
            case "clientRemove": return (await client.Cancel(match, args[1])).Seats.Length;
            case "sessionHurry": return IsHurried(await session.Hurry(match));
            case "clientHurry": return IsHurried(await client.Hurry(match));
            case "whyOut": return $"{List(match.Seats.Select(seat => seat.OutBy))} removed {List(match.Seats.Select(seat => seat.Removed))}";
            case "clientLeave": return (await client.Cancel(match)).You == null;
            case "describe": return $"{match.Pick} of {match.Capacity}, turn {match.IsMyTurn}, out {List(match.Seats.Select(seat => seat.Out))}";
            case "ending": return $"{List(match.Last.Gestures)} nets {List(match.Last.Nets)} loser {match.Result.Loser}";
            default: throw new ArgumentException(command);
        }
    }

    static bool IsHurried(Match match) => match.TimeLeft <= TimeSpan.FromSeconds(5);

    static string Show(object value) => value?.ToString() ?? "-";

    static string List<T>(IEnumerable<T> items) => string.Join(",", items.Select(item => Show(item)));

    static TimeSpan Seconds(string text) => TimeSpan.FromSeconds(double.Parse(text, System.Globalization.CultureInfo.InvariantCulture));
}
