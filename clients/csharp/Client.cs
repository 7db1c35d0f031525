namespace Throwdown
{
    using System;
    using System.Diagnostics;
    using System.Net.Http;
    using System.Threading;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    /// <summary>The calls that go by HTTP. Matches are played through a <see cref="Session"/>.</summary>
    public sealed class Client
    {
        internal static readonly TimeSpan AnswerTime = TimeSpan.FromSeconds(10);

        public Uri Url { get; }
        /// <summary>From a sign-up or from the studio's server. Keep it to be the same player next time.</summary>
        public string Token
        {
            get { return Tokens.Held; }
            set { Tokens.Held = value; }
        }
        /// <summary>For how long a call is tried again while its failure may pass.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        internal Tokens Tokens { get; }

        public Client(string url, string token = null) : this(url, null, token) { }

        /// <summary>
        /// Calls <paramref name="getToken"/> when a token is first needed, and again when the server refuses one. It is called on
        /// the synchronisation context that the client is made on, and counts as having thrown if it has not answered
        /// in 15 seconds. A <paramref name="token"/> kept from before is tried first.
        /// </summary>
        // The optional parameter is also what makes a compiler choose the other constructor for `new Client(url, null)`.
        public Client(string url, Func<Task<string>> getToken, string token = null)
        {
            // Without the slash, a relative path would replace the last part of a proxy's prefix.
            Url = new Uri(url.TrimEnd('/') + "/");
            Tokens = new Tokens(token, getToken);
        }

        public async Task<Player> SignUp(string name, CancellationToken cancel = default(CancellationToken))
        {
            var player = await Call<Player>("v1/players", new Player { Name = name }, cancel).ConfigureAwait(false);
            Token = player.Token;
            return player;
        }

        public Task<Profile> Me(CancellationToken cancel = default(CancellationToken)) => Call<Profile>("v1/me", null, cancel, needsToken: true);

        /// <summary>Another token for the same player, as for a second device. This client keeps its own.</summary>
        public Task<NewToken> CreateToken(CancellationToken cancel = default(CancellationToken)) =>
            Call<NewToken>(HttpMethod.Post, "v1/me/tokens", null, cancel, needsToken: true);

        /// <summary>Ends every token of the player but this client's.</summary>
        public Task EndOtherTokens(CancellationToken cancel = default(CancellationToken)) =>
            Call<object>(HttpMethod.Delete, "v1/me/tokens", null, cancel, needsToken: true);

        /// <summary>Figures from the player's last 100 matches, or with a player's id, their last 100 against that player.</summary>
        public Task<Stats> Stats(string opponent = null, CancellationToken cancel = default(CancellationToken)) =>
            Call<Stats>(opponent == null ? "v1/me/stats" : $"v1/me/stats?opponent={Escape(opponent)}", null, cancel, needsToken: true);

        /// <summary>A pool that the studio has declared.</summary>
        public Task<Pool> Pool(string name, CancellationToken cancel = default(CancellationToken)) =>
            Call<Pool>($"v1/pools/{Escape(name)}", null, cancel);

        public Task<Page<Standing>> Leaderboard(
            string rules = "classic", string pool = null, string cursor = null, CancellationToken cancel = default(CancellationToken)) =>
            Call<Page<Standing>>($"v1/rules/{Escape(rules)}/leaderboard?limit=100{Query("pool", pool)}{Query("cursor", cursor)}", null, cancel);

        /// <summary>The match that a code invites to, without joining it.</summary>
        public Task<Match> Preview(string invite, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>("v1/matches/preview", new Request { Invite = invite }, cancel);

        /// <summary><paramref name="groups"/> says that the game can show a group. Without it, a group's code is refused.</summary>
        public Task<Match> Join(string invite, bool groups = false, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>("v1/matches/join", new Request { Invite = invite, Groups = groups }, cancel, needsToken: true);

        /// <summary>Starts a group with those who are there. It is for the host, or for anyone while a host who plays is away.</summary>
        public Task<Match> Start(Match match, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>($"v1/matches/{match.Id}/start", new Request(), cancel, needsToken: true);

        /// <summary>Leaves 5 seconds of the round that this view shows. It is for a host who only hosts.</summary>
        public Task<Match> Hurry(Match match, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>($"v1/matches/{match.Id}/rounds/{match.Round}/hurry", new Request(), cancel, needsToken: true);

        /// <summary>Withdraws, declines or leaves a waiting match. With a player's id, a group's host removes that player instead.</summary>
        public Task<Match> Cancel(Match match, string player = null, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>($"v1/matches/{match.Id}/cancel", new Request { Player = player }, cancel, needsToken: true);

        /// <summary>The gestures that can be played in a match.</summary>
        public Task<RuleSet> Rules(Match match, CancellationToken cancel = default(CancellationToken)) =>
            Call<RuleSet>($"v1/matches/{match.Id}/rules", null, cancel);

        /// <summary>The rounds that were decided by the time of this view.</summary>
        public Task<Round[]> Rounds(Match match, CancellationToken cancel = default(CancellationToken)) =>
            ReadRounds(match, Token, cancel).Until(cancel);

        /// <summary>When cancelled, this lasts until its request has ended, so that a closing session can wait for it.</summary>
        internal async Task<Round[]> ReadRounds(Match match, string token, CancellationToken cancel)
        {
            if (match.Last == null) return new Round[0];
            var url = new Uri(Url, $"v1/matches/{match.Id}/rounds?limit={match.Last.Number}");
            var page = await WithPatience(() => Http.Call<Page<Round>>(HttpMethod.Get, url, null, token, cancel), cancel).ConfigureAwait(false);
            return page.Items;
        }

        static string Escape(string text) => Uri.EscapeDataString(text);

        internal static string Query(string name, string value) => value == null ? "" : $"&{name}={Escape(value)}";

        /// <summary>Posts the body, or gets if there is none.</summary>
        Task<T> Call<T>(string path, object body, CancellationToken cancel, bool needsToken = false) =>
            Call<T>(body == null ? HttpMethod.Get : HttpMethod.Post, path, body, cancel, needsToken);

        Task<T> Call<T>(HttpMethod method, string path, object body, CancellationToken cancel, bool needsToken) =>
            WithPatience(() => CallAndRenewToken<T>(method, new Uri(Url, path), body, needsToken, cancel), cancel).Until(cancel);

        async Task<T> CallAndRenewToken<T>(HttpMethod method, Uri url, object body, bool needsToken, CancellationToken cancel)
        {
            // A call that needs no token still sends one that is held, so that it counts against the player and not the address.
            var token = needsToken ? await Tokens.Get(cancel).ConfigureAwait(false) : Token;
            try
            {
                return await Http.Call<T>(method, url, body, token, cancel).ConfigureAwait(false);
            }
            catch (ThrowdownException error) when (Tokens.CanRenewAfter(error))
            {
                Tokens.Drop(token);
            }
            var fresh = await Tokens.Get(cancel).ConfigureAwait(false);
            return await Http.Call<T>(method, url, body, fresh, cancel).ConfigureAwait(false);
        }

        async Task<T> WithPatience<T>(Func<Task<T>> call, CancellationToken cancel)
        {
            var watch = Stopwatch.StartNew();
            for (var tries = 0; ; tries++)
            {
                try
                {
                    return await call().ConfigureAwait(false);
                }
                catch (ThrowdownException error) when (error.IsPassing)
                {
                    var pause = error.Pause(tries);
                    if (watch.Elapsed + pause > Patience) throw;
                    await Waiting.Pause(pause, cancel).ConfigureAwait(false);
                    cancel.ThrowIfCancellationRequested();
                }
            }
        }
    }
}
