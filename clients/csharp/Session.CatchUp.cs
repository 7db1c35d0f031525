namespace Throwdown
{
    using System;
    using System.Linq;
    using System.Net.Http;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    // Finds out what happened during a break. It asks one thing at a time, and a failure repeats only the request that failed.
    // What it learns is kept with each match, so if the connection breaks again, the next does not ask the same.
    public sealed partial class Session
    {
        /// <summary>This holds catching up to 40 requests a second, which leaves most of the player's 100 for their moves.</summary>
        static readonly TimeSpan CatchUpPause = TimeSpan.FromMilliseconds(25);

        /// <summary>A large group's view is 45 kB, and a whole room may reconnect together, so its players read fewer at first.</summary>
        const int FirstPageSizeInACrowd = 2;
        const int PageSize = 20;
        const int CrowdFromSeats = 33;

        volatile bool hasSeenCrowd;

        /// <summary>Runs before a greeting is taken in, which then clears the doubt about each match that it shows.</summary>
        void DoubtEveryMatch()
        {
            foreach (var followed in matches.Values.Where(followed => followed.Doubt == Doubt.None))
            {
                // A greeting has every match that the player sits in, but only the newest challenges.
                followed.Doubt = followed.Match.You != null ? Doubt.Ended : Doubt.MayHaveEnded;
            }
        }

        async Task CatchUp(Connection connection)
        {
            await ReadEnded(connection, match => match.You != null).ConfigureAwait(false);
            await FindMissedFinishes(connection).ConfigureAwait(false);
            await ConfirmChallenges(connection).ConfigureAwait(false);
        }

        /// <summary>Reads each chosen match that is known to have ended, to learn how. The answers are taken in like any other frame.</summary>
        async Task ReadEnded(Connection connection, Func<Match, bool> isChosen)
        {
            foreach (var match in MatchesIn(Doubt.Ended).Where(isChosen))
            {
                try
                {
                    var request = new Request { Type = "read", Match = match.Id };
                    await Paced(connection, () => connection.Ask(request, connection.Broken)).ConfigureAwait(false);
                }
                catch (ThrowdownException error) when (error.Code == "not-found")
                {
                    lock (gate) Lose(match.Id, error);
                }
            }
        }

        /// <summary>Reports the matches that both began and ended during the break.</summary>
        async Task FindMissedFinishes(Connection connection)
        {
            string cursor = null;
            do
            {
                var limit = cursor == null && hasSeenCrowd ? FirstPageSizeInACrowd : PageSize;
                var page = await ReadPage(connection, $"v1/matches?status=finished&limit={limit}", cursor).ConfigureAwait(false);
                lock (gate)
                {
                    if (ready != connection) return;
                    // The socket brings the end of a match that is being followed.
                    var missed = page.Items.Where(match => finishes.WasMissed(match) && !matches.ContainsKey(match.Id));
                    foreach (var match in missed.Reverse()) Take(match);
                    // The list goes by start rather than by end, so it is read until a whole page is old.
                    cursor = page.Items.Any(finishes.IsRecent) ? page.Next : null;
                    if (cursor == null) finishes.NoteCaughtUp();
                }
            } while (cursor != null);
        }

        /// <summary>Checks the challenges that the greeting left out against the server's list, and reads only those that have gone.</summary>
        async Task ConfirmChallenges(Connection connection)
        {
            for (string cursor = null; ;)
            {
                await ReadEnded(connection, match => true).ConfigureAwait(false);
                if (MatchesIn(Doubt.MayHaveEnded).Length == 0) return;
                var page = await ReadPage(connection, "v1/challenges?limit=100", cursor).ConfigureAwait(false);
                lock (gate)
                {
                    if (ready != connection) return;
                    TakeChallenges(page);
                }
                cursor = page.Next;
            }
        }

        void TakeChallenges(Page<Match> page)
        {
            foreach (var listed in page.Items)
            {
                if (!matches.TryGetValue(listed.Id, out var followed) || followed.Doubt == Doubt.None) continue;
                if (listed.Version == followed.Match.Version) followed.Doubt = Doubt.None;
                else Take(listed);
            }
            foreach (var match in MatchesIn(Doubt.MayHaveEnded))
            {
                // The list is newest first, so a challenge that is newer than the end of this page will not come on a later one.
                var isPassed = page.Next == null || Json.Time(match.CreatedAt) > Json.Time(page.Items.Last().CreatedAt);
                if (isPassed) matches[match.Id].Doubt = Doubt.Ended;
            }
        }

        Match[] MatchesIn(Doubt doubt)
        {
            lock (gate) return matches.Values.Where(followed => followed.Doubt == doubt).Select(followed => followed.Match).ToArray();
        }

        /// <summary>It sends the token that this connection was welcomed with, since the client's may have become another player's.</summary>
        Task<Page<Match>> ReadPage(Connection connection, string path, string cursor)
        {
            var url = new Uri(client.Url, path + Client.Query("cursor", cursor));
            return Paced(connection, () => Http.Call<Page<Match>>(HttpMethod.Get, url, null, connection.Token, connection.Broken));
        }

        /// <summary>Makes a request after a pause, and repeats it until it is answered or the connection breaks.</summary>
        async Task<T> Paced<T>(Connection connection, Func<Task<T>> request)
        {
            var pause = CatchUpPause;
            for (var tries = 0; ; tries++)
            {
                await Waiting.Pause(pause, connection.Broken).ConfigureAwait(false);
                connection.Broken.ThrowIfCancellationRequested();
                try
                {
                    return await request().ConfigureAwait(false);
                }
                catch (ThrowdownException error) when (error.IsPassing || error.Code == "internal")
                {
                    pause = error.Pause(tries);
                }
            }
        }
    }
}
