// Plays whole matches with the client that NSwag makes from the document.
using System;
using System.Linq;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading.Tasks;
using Generated;

static class Program
{
    static void Main(string[] args) => Run(args[0], args[1]).GetAwaiter().GetResult();

    static Client As(string url, string token)
    {
        var http = new HttpClient();
        if (token != null) http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
        return new Client(http) { BaseUrl = url };
    }

    static async Task Run(string url, string key)
    {
        var admin = As(url, key);
        var host = As(url, (await As(url, null).SignUpAsync(new SignUpInput { Name = "host" })).Token);
        var guest = As(url, (await admin.SignInAsync(new SignInInput { Account = "1", Name = "guest" })).Token);
        var invite = await host.CreateMatchAsync(new NewMatchInput { FirstTo = 1 });
        await guest.JoinMatchAsync(new JoinInput { Invite = invite.You.Invite });
        await host.MoveAsync(new MoveInput { Gesture = "rock" }, null, invite.Id, 1);
        var end = await guest.MoveAsync(new MoveInput { Gesture = "paper" }, null, invite.Id, 1);
        var results = await admin.ListResultsAsync(null, null, null);
        Console.WriteLine($"{end.Status} {end.FirstTo} {end.Result.Winner} {(await guest.GetMeAsync()).Wins} {results.Items.Single().Accounts.Last()}");
    }
}
