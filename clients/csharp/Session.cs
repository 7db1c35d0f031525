namespace Throwdown
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    /// <summary>
    /// All of a player's matches, on one socket. It reconnects, and sends a request again until it is answered.
    /// Events are raised on the synchronisation context that it was made on, so make it on the engine's main thread.
    /// </summary>
    public sealed partial class Session : IDisposable
    {
        /// <summary>Any change to one of the player's matches, or to one that is reserved for them.</summary>
        public event Action<Match> Changed;
        /// <summary>A challenge or a rematch offer.</summary>
        public event Action<Match> Challenged;
        public event Action<Match> Started;
        public event Action<Match> Finished;
        public event Action<bool> OnlineChanged;
        /// <summary>The token has stopped being good, which ends the session; or one match can no longer be trusted.</summary>
        public event Action<ThrowdownException> Failed;

        /// <summary>How long the socket may be silent before it counts as dead. The server speaks every 20 seconds.</summary>
        public TimeSpan Silence { get; set; } = TimeSpan.FromSeconds(45);
        /// <summary>Known once it has connected.</summary>
        public Player Player { get; private set; }
        public bool IsOnline => ready != null;

        /// <summary>The newest view of each unfinished match.</summary>
        public Match[] Matches
        {
            get { lock (gate) return matches.Values.Select(followed => followed.Match).ToArray(); }
        }

        readonly Client client;
        readonly SynchronizationContext context = SynchronizationContext.Current;
        readonly CancellationTokenSource closed = new CancellationTokenSource();
        // Everything that the session starts is counted here, so that Close can wait for it.
        readonly Work work = new Work();

        // Guards the fields below it.
        readonly object gate = new object();
        readonly Dictionary<string, Followed> matches = new Dictionary<string, Followed>();
        TaskCompletionSource<bool> news = Waiting.Source<bool>();
        Task events = Task.CompletedTask;
        Task running;
        volatile Connection ready;
        ThrowdownException end;

        public Session(Client client)
        {
            this.client = client;
        }

        /// <summary>Completes once <see cref="Matches"/> has been filled. Any request connects by itself too.</summary>
        public Task Connect(CancellationToken cancel = default(CancellationToken)) => work.Start(() => When(() => ready, cancel));

        /// <summary>
        /// Ends the session as <see cref="Dispose"/> does, and completes when nothing of it is left running. Await it before
        /// the program exits. It waits for a handler that is running, so a handler may await it but must not block on it.
        /// </summary>
        public Task Close()
        {
            Dispose();
            // A program often exits next, and Mono would then abort a pool thread that was still running the caller's code.
            return work.Ended().OffThePool();
        }

        /// <summary>Stops the events, and fails every call with "closed". The socket is shut in the background.</summary>
        public void Dispose()
        {
            End(new ThrowdownException("closed", "The session has been closed."));
        }

        /// <summary>Waits for <paramref name="look"/>, which is run under the lock, to give something.</summary>
        async Task<T> When<T>(Func<T> look, CancellationToken cancel) where T : class
        {
            for (; ; )
            {
                Task changed;
                lock (gate)
                {
                    cancel.ThrowIfCancellationRequested();
                    if (end != null) throw end;
                    running = running ?? work.Start(() => Task.Run(() => StayConnected()));
                    var found = look();
                    if (found != null) return found;
                    changed = news.Task;
                }
                await changed.Until(cancel).ConfigureAwait(false);
            }
        }

        async Task StayConnected()
        {
            var url = new Uri("ws" + new Uri(client.Url, "v1/socket").AbsoluteUri.Substring("http".Length));
            for (var tries = 0; !closed.IsCancellationRequested; tries++)
            {
                var connection = new Connection(work);
                var greeted = new HashSet<string>();
                try
                {
                    await connection.Run(url, client.Token, Silence, reply => Hear(reply, connection, greeted), closed.Token).ConfigureAwait(false);
                }
                catch (ThrowdownException error)
                {
                    if (ready != null) tries = 0;
                    lock (gate) SetReady(null);
                    if (error.IsPassing) await Waiting.Pause(error.Pause(tries), closed.Token).ConfigureAwait(false);
                    else End(error);
                }
            }
        }

        void Hear(Reply reply, Connection connection, HashSet<string> greeted)
        {
            // An error that answers no request is about the hello, or the token.
            if (reply.Type == "error" && reply.Id == null) throw reply.Code == "internal" ? Connection.Offline() : reply.ToException();
            lock (gate)
            {
                if (reply.Type == "match")
                {
                    if (ready == null) greeted.Add(reply.Match.Id);
                    Take(reply.Match);
                }
                else if (reply.Type == "welcome")
                {
                    Player = reply.Player;
                    SetReady(connection);
                    // Those that were not shown have ended meanwhile.
                    foreach (var id in matches.Keys.Except(greeted).ToArray()) InBackground(id, () => Read(id));
                }
            }
        }

        void Take(Match match)
        {
            matches.TryGetValue(match.Id, out var followed);
            // On one socket a version never goes down, so this is a new socket to a server that has lost something.
            if (match.Version < followed?.Match.Version)
            {
                Lose(match.Id, new ThrowdownException("rewound", "The server has gone back to an earlier state of a match."));
                followed = null;
            }
            var before = followed?.Match;
            // Until the welcome names the player, the server shows only matches that concern them.
            var isAwaited = match.ReservedFor != null && (ready == null || match.ReservedFor.Id == Player.Id);
            if (match.You == null && before == null && !isAwaited) return;
            followed = followed ?? new Followed();
            Audit(followed, () => followed.Take(match));
            if (followed.HasMissedRounds) InBackground(match.Id, () => CheckMissedRounds(followed, match));
            if (match.IsFinished) matches.Remove(match.Id);
            else matches[match.Id] = followed;

            Raise(() => Changed?.Invoke(match));
            if (match.Status == before?.Status) return;
            if (match.Status == "playing") Raise(() => Started?.Invoke(match));
            else if (match.IsFinished && before != null) Raise(() => Finished?.Invoke(match));
            else if (!match.IsFinished && match.You == null) Raise(() => Challenged?.Invoke(match));
        }

        async Task CheckMissedRounds(Followed followed, Match match)
        {
            var rounds = await client.ReadRounds(match, closed.Token).ConfigureAwait(false);
            lock (gate) Audit(followed, () => Array.ForEach(rounds, followed.Check));
        }

        void Audit(Followed followed, Action check)
        {
            var before = followed.Fault;
            check();
            var fault = followed.Fault;
            if (fault != before) Raise(() => Failed?.Invoke(fault));
        }

        void InBackground(string id, Func<Task> read) => work.Start(() => CatchUp(id, read));

        async Task CatchUp(string id, Func<Task> read)
        {
            try
            {
                await Task.Run(read).ConfigureAwait(false);
            }
            catch (ThrowdownException error) when (error.Code == "not-found")
            {
                lock (gate) Lose(id, error);
            }
            // The session has ended, or the next view will ask again.
            catch (Exception error) when (error is ThrowdownException || error is OperationCanceledException) { }
        }

        void Lose(string id, ThrowdownException fault)
        {
            if (matches.TryGetValue(id, out var followed)) Audit(followed, () => followed.Fault = fault);
            matches.Remove(id);
        }

        void SetReady(Connection connection)
        {
            if (ready == connection) return;
            ready = connection;
            Raise(() => OnlineChanged?.Invoke(connection != null));
        }

        void End(ThrowdownException reason)
        {
            lock (gate)
            {
                if (end == null && reason.Code != "closed") Raise(() => Failed?.Invoke(reason));
                if (end == null || reason.Code == "closed") end = reason;
                Wake();
            }
            closed.Cancel();
        }

        bool IsDisposed => end?.Code == "closed";

        void Wake()
        {
            news.TrySetResult(true);
            news = Waiting.Source<bool>();
        }

        /// <summary>Wakes whoever is waiting, and queues an event. Events keep their order, and stop with Dispose.</summary>
        void Raise(Action raise)
        {
            Wake();
            if (IsDisposed) return;
            Action deliver = () => { if (!IsDisposed) raise(); };
            // A posted event counts only once it runs, because an engine that is quitting may never run it.
            if (context != null) context.Post(_ => work.Do(deliver), null);
            else events = work.Start(() => events.ContinueWith(_ => deliver(), TaskScheduler.Default));
        }
    }
}
