using System;
using System.Threading.Tasks;
using Throwdown;

static class Play
{
    static void Main(string[] args) => Run(args.Length > 0 ? args[0] : "http://127.0.0.1:3000").GetAwaiter().GetResult();

    static async Task Run(string url)
    {
        var client = new Client(url);
        await client.SignUp("csharp");
        var session = new Session(client);
        try
        {
            var match = await session.CreateMatch(new MatchSettings { Bot = "champion" });
            while (!match.IsFinished)
            {
                match = await (match.IsMyTurn ? session.Move(match, "rock") : session.NextChange(match));
                if (match.Last != null) Console.WriteLine($"Round {match.Last.Number}: {match.Last.Reason}");
            }
            Console.WriteLine($"The match is {match.Status}.");
        }
        finally
        {
            await session.Close();
        }
    }
}
