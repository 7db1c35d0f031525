namespace Throwdown
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    // Cancelling a call stops the waiting. What has been sent may still take effect, and then shows in the events.
    public sealed partial class Session
    {
        /// <summary>A limit that takes longer to lift, such as the one on unfinished matches, is the caller's to know of.</summary>
        static readonly TimeSpan LongestWait = TimeSpan.FromSeconds(5);

        /// <summary>Plays a <c>Bot</c>, challenges an <c>Opponent</c>, hosts a group with <c>Pick</c>, or else makes an invite.</summary>
        public Task<Match> CreateMatch(MatchSettings settings = null, CancellationToken cancel = default(CancellationToken))
        {
            var request = Request.From("create", settings);
            request.RequestId = request.RequestId ?? Guid.NewGuid().ToString("N");
            return Ask(request, cancel);
        }

        public Task<Match> QuickMatch(MatchSettings settings = null, CancellationToken cancel = default(CancellationToken)) =>
            Ask(Request.From("quick", settings), cancel);

        public Task<Match> Join(string invite, CancellationToken cancel = default(CancellationToken)) => Join(invite, false, cancel);

        /// <summary><paramref name="groups"/> says that the game can show a group. Without it, a group's code is refused.</summary>
        public Task<Match> Join(string invite, bool groups, CancellationToken cancel = default(CancellationToken)) =>
            Ask(new Request { Type = "join", Invite = invite, Groups = groups }, cancel);

        /// <summary>Starts a group with those who are there. It is for the host, or for anyone while a host who plays is away.</summary>
        public Task<Match> Start(Match match, CancellationToken cancel = default(CancellationToken)) => About("start", match.Id, cancel);

        /// <summary>Leaves 5 seconds of the round that this view shows. It is for a host who only hosts.</summary>
        public Task<Match> Hurry(Match match, CancellationToken cancel = default(CancellationToken)) =>
            Ask(new Request { Type = "hurry", Match = match.Id, Round = match.Round }, cancel);

        public Task<Match> Read(string id, CancellationToken cancel = default(CancellationToken)) => About("read", id, cancel);

        public Task<Match> Accept(Match match, CancellationToken cancel = default(CancellationToken)) => About("accept", match.Id, cancel);

        /// <summary>Withdraws a waiting match, declines one, or leaves a group that has not started.</summary>
        public Task<Match> Cancel(Match match, CancellationToken cancel = default(CancellationToken)) => About("cancel", match.Id, cancel);

        /// <summary>A group's host removes the player who has this id. A host who plays can do so only before the start.</summary>
        public Task<Match> Cancel(Match match, string player, CancellationToken cancel = default(CancellationToken)) =>
            Ask(new Request { Type = "cancel", Match = match.Id, Player = player }, cancel);

        public Task<Match> Resign(Match match, CancellationToken cancel = default(CancellationToken)) => About("resign", match.Id, cancel);

        public Task<Match> Rematch(Match match, CancellationToken cancel = default(CancellationToken)) => About("rematch", match.Id, cancel);

        /// <summary>Plays in the round that this view shows, so a double tap plays once. Completes when the move is stored.</summary>
        public Task<Match> Move(Match match, string gesture, CancellationToken cancel = default(CancellationToken)) =>
            work.Start(() => SendMove(match, gesture, cancel));

        /// <summary>The newest view of the match, once that is newer than this one. A finished match, or a group that the player has left, is given at once.</summary>
        public Task<Match> NextChange(Match match, CancellationToken cancel = default(CancellationToken)) =>
            work.Start(() => WaitForChange(match, cancel));

        async Task<Match> SendMove(Match match, string gesture, CancellationToken cancel)
        {
            var followed = await Find(match, cancel).ConfigureAwait(false);
            var request = new Request { Type = "move", Match = match.Id, Round = match.Round, Gesture = gesture };
            return await Ask(request, cancel, followed).ConfigureAwait(false);
        }

        async Task<Match> WaitForChange(Match match, CancellationToken cancel)
        {
            var followed = await Find(match, cancel).ConfigureAwait(false);
            if (followed == null) return await Read(match.Id, cancel).ConfigureAwait(false);
            return await When(() => Trusted(followed).Match.Version != match.Version ? followed.Match : null, cancel).ConfigureAwait(false);
        }

        async Task<Followed> Find(Match match, CancellationToken cancel)
        {
            if (Player == null) await Connect(cancel).ConfigureAwait(false);
            Followed followed;
            lock (gate) return matches.TryGetValue(match.Id, out followed) ? followed : null;
        }

        static Followed Trusted(Followed followed)
        {
            if (followed?.Fault != null) throw followed.Fault;
            return followed;
        }

        Task<Match> About(string type, string id, CancellationToken cancel) => Ask(new Request { Type = type, Match = id }, cancel);

        Task<Match> Ask(Request request, CancellationToken cancel, Followed followed = null) =>
            work.Start(() => AskUntilAnswered(request, cancel, followed));

        async Task<Match> AskUntilAnswered(Request request, CancellationToken cancel, Followed followed)
        {
            var wasRefused = false;
            for (var tries = 0; ; tries++)
            {
                var connection = await When(() => ready, cancel).ConfigureAwait(false);
                try
                {
                    // A move is not sent again to a server that has gone back: it has seen the gesture.
                    Trusted(followed);
                    var match = await connection.Ask(request, cancel).ConfigureAwait(false);
                    Trusted(followed);
                    return match;
                }
                catch (ThrowdownException error) when (error.IsSerialiserFault)
                {
                    End(error);
                    throw;
                }
                // This refusal breaks the connection. The next try has a new token, or finds that the session has ended.
                catch (ThrowdownException error) when (error.Code == "unauthorized" && !wasRefused)
                {
                    wasRefused = true;
                }
                catch (ThrowdownException error) when (error.IsPassing && !(error.RetryAfter > LongestWait))
                {
                    // If the pause is cut short, the next try throws the reason.
                    using (var cutShort = CancellationTokenSource.CreateLinkedTokenSource(cancel, closed.Token))
                    {
                        await Waiting.Pause(error.Pause(tries), cutShort.Token).ConfigureAwait(false);
                    }
                }
            }
        }
    }
}
