namespace Throwdown
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    // Keeps one connection open, and replaces it when it breaks, falls silent or outlives its token.
    public sealed partial class Session
    {
        /// <summary>A clock this short could run out before <see cref="Silence"/> had shown that the connection is dead.</summary>
        const int ShortClockSeconds = 60;

        /// <summary>How long a new connection may take over its welcome, or over each match that comes before that.</summary>
        internal TimeSpan WelcomeTime { get; set; } = Client.AnswerTime;

        async Task StayConnected()
        {
            var url = new Uri("ws" + new Uri(client.Url, "v1/socket").AbsoluteUri.Substring("http".Length));
            var tokens = client.Tokens;
            var wasRefused = false;
            for (var tries = 0; !closed.IsCancellationRequested; tries++)
            {
                var isFreshToken = wasRefused && tokens.Held == null;
                string token = null;
                try
                {
                    token = await tokens.Get(closed.Token).ConfigureAwait(false);
                    var connection = new Connection(work, token);
                    var greeting = new List<Match>();
                    await connection.Run(url, WelcomeTime, reply => Hear(reply, connection, greeting), closed.Token).ConfigureAwait(false);
                }
                catch (ThrowdownException error)
                {
                    var wasWelcomed = ready != null;
                    if (wasWelcomed) tries = 0;
                    lock (gate) SetReady(null);

                    var isFreshTokenRefused = isFreshToken && !wasWelcomed;
                    wasRefused = tokens.CanRenewAfter(error) && !isFreshTokenRefused;
                    if (wasRefused) tokens.Drop(token);
                    if (wasRefused || error.IsPassing) await Waiting.Pause(error.Pause(tries), closed.Token).ConfigureAwait(false);
                    else End(error);
                }
            }
        }

        void Hear(Reply reply, Connection connection, List<Match> greeting)
        {
            var isAnotherPlayer = reply.Type == "welcome" && Player != null && reply.Player.Id != Player.Id;
            if (isAnotherPlayer) End(new ThrowdownException("unauthorized", "The new token is another player's. Make a new session for them."));
            lock (gate)
            {
                if (end != null) return;
                if (reply.Type == "welcome") Welcome(reply.Player, connection, greeting);
                // Until the welcome has named the player, these could be someone else's matches.
                else if (reply.Type == "match" && ready == null) greeting.Add(reply.Match);
                else if (reply.Type == "match") TakeNews(reply.Match);
                if (ready != null) TimeSilence(connection.Watchdog);
                // Pings earn no more time, or a hello that is never welcomed would be waited for without end.
                else if (reply.Type == "match") connection.Watchdog.Allow(WelcomeTime);
            }
        }

        void Welcome(Player player, Connection connection, List<Match> greeting)
        {
            Player = player;
            finishes.NoteConnection();
            leftGroups.NoteConnection();
            DoubtEveryMatch();
            foreach (var match in greeting) TakeNews(match);
            greeting.Clear();
            SetReady(connection);
            if (finishes.IsBehind) InBackground(() => CatchUp(connection));
        }

        void TimeSilence(Watchdog watchdog)
        {
            if (matches.Values.Any(followed => IsUrgent(followed.Match))) watchdog.PingAfter(PingAfter, PingTimeout);
            else watchdog.Allow(Silence);
        }

        static bool IsUrgent(Match match)
        {
            var isQueued = match.Origin == "quick" && match.Status == "waiting";
            return match.You != null && (isQueued || match.MoveSeconds <= ShortClockSeconds);
        }

        void SetReady(Connection connection)
        {
            if (ready == connection) return;
            ready = connection;
            Raise(() => OnlineChanged?.Invoke(connection != null));
        }
    }
}
