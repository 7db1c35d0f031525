namespace Throwdown
{
    using System;
    using System.Diagnostics;
    using System.Net.Http;
    using System.Net.Http.Headers;
    using System.Threading;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    /// <summary>The calls that go by HTTP. Matches are played through a <see cref="Session"/>.</summary>
    public sealed class Client
    {
        static readonly HttpClient Http = new HttpClient();
        internal static readonly TimeSpan AnswerTime = TimeSpan.FromSeconds(10);

        public Uri Url { get; }
        /// <summary>From a sign-up or from the studio's server. Keep it to be the same player next time.</summary>
        public string Token { get; set; }
        /// <summary>For how long a call is tried again while its failure may pass.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        public Client(string url, string token = null)
        {
            // Without the slash, a relative path would replace the last part of a proxy's prefix.
            Url = new Uri(url.TrimEnd('/') + "/");
            Token = token;
        }

        public async Task<Player> SignUp(string name, CancellationToken cancel = default(CancellationToken))
        {
            var player = await Call<Player>("v1/players", Json.Write(new Player { Name = name }), cancel).ConfigureAwait(false);
            Token = player.Token;
            return player;
        }

        public Task<Profile> Me(CancellationToken cancel = default(CancellationToken)) => Call<Profile>("v1/me", null, cancel);

        public Task<Page<Standing>> Leaderboard(
            string rules = "classic", string pool = null, string cursor = null, CancellationToken cancel = default(CancellationToken)) =>
            Call<Page<Standing>>($"v1/rules/{Escape(rules)}/leaderboard?limit=100{Query("pool", pool)}{Query("cursor", cursor)}", null, cancel);

        /// <summary>The match that a code invites to, without joining it.</summary>
        public Task<Match> Preview(string invite, CancellationToken cancel = default(CancellationToken)) =>
            Call<Match>("v1/matches/preview", Json.Write(new Request { Invite = invite }), cancel);

        /// <summary>The gestures that can be played in a match.</summary>
        public Task<RuleSet> Rules(Match match, CancellationToken cancel = default(CancellationToken)) =>
            Call<RuleSet>($"v1/matches/{match.Id}/rules", null, cancel);

        /// <summary>The rounds that were decided by the time of this view.</summary>
        public Task<Round[]> Rounds(Match match, CancellationToken cancel = default(CancellationToken)) =>
            ReadRounds(match, cancel).Until(cancel);

        /// <summary>When cancelled, this lasts until its request has ended, so that a closing session can wait for it.</summary>
        internal async Task<Round[]> ReadRounds(Match match, CancellationToken cancel)
        {
            if (match.Last == null) return new Round[0];
            var path = $"v1/matches/{match.Id}/rounds?limit={match.Last.Number}";
            return (await CallWithRetries<Page<Round>>(path, null, cancel).ConfigureAwait(false)).Items;
        }

        static string Escape(string text) => Uri.EscapeDataString(text);

        static string Query(string name, string value) => value == null ? "" : $"&{name}={Escape(value)}";

        Task<T> Call<T>(string path, byte[] body, CancellationToken cancel) => CallWithRetries<T>(path, body, cancel).Until(cancel);

        async Task<T> CallWithRetries<T>(string path, byte[] body, CancellationToken cancel)
        {
            var watch = Stopwatch.StartNew();
            for (var tries = 0; ; tries++)
            {
                try
                {
                    return await CallOnce<T>(path, body, cancel).ConfigureAwait(false);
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

        async Task<T> CallOnce<T>(string path, byte[] body, CancellationToken cancel)
        {
            using (var request = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, new Uri(Url, path)))
            using (var late = new CancellationTokenSource(AnswerTime))
            using (var limit = CancellationTokenSource.CreateLinkedTokenSource(cancel, late.Token))
            {
                if (body != null) request.Content = new ByteArrayContent(body);
                if (Token != null) request.Headers.Authorization = new AuthenticationHeaderValue("Bearer", Token);
                try
                {
                    using (var response = await Http.SendAsync(request, limit.Token).Until(late.Token).ConfigureAwait(false))
                    {
                        var bytes = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                        if (response.IsSuccessStatusCode) return Json.Read<T>(bytes);
                        if (response.Content.Headers.ContentType?.MediaType == "application/problem+json")
                            throw Json.Read<Reply>(bytes).ToException(response.Headers.RetryAfter?.Delta);
                        // It came from a proxy, as a 502 or a 504 does.
                        throw new HttpRequestException($"HTTP {(int)response.StatusCode}");
                    }
                }
                // Runtimes differ in what they throw for a broken connection.
                catch (Exception error) when (!(error is ThrowdownException))
                {
                    cancel.ThrowIfCancellationRequested();
                    throw new ThrowdownException("offline", $"No Throwdown server answers at {Url} ({error.Message}).");
                }
            }
        }
    }
}
