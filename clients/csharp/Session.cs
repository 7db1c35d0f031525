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
        /// <summary>Raised once for each match that ends, even if all of it went by while the session was disconnected.</summary>
        public event Action<Match> Finished;
        /// <summary>The host of a group has removed the player, before its start or during play.</summary>
        public event Action<Match> Removed;
        public event Action<bool> OnlineChanged;
        /// <summary>The session has ended, for want of a good token or through a fault; or one match can no longer be trusted.</summary>
        public event Action<ThrowdownException> Failed;

        /// <summary>How long the socket may be silent before it counts as dead. The server speaks every 20 seconds.</summary>
        public TimeSpan Silence { get; set; } = TimeSpan.FromSeconds(45);
        /// <summary>In the queue, or in a match whose clock is a minute or less, a ping is sent after this much silence.</summary>
        public TimeSpan PingAfter { get; set; } = TimeSpan.FromSeconds(4);
        /// <summary>How long the socket may stay silent after that ping before it counts as dead.</summary>
        public TimeSpan PingTimeout { get; set; } = TimeSpan.FromSeconds(6);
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
        readonly Finishes finishes = new Finishes();
        readonly LeftGroups leftGroups = new LeftGroups();
        TaskCompletionSource<bool> news = Waiting.Source<bool>();
        Task events = Task.CompletedTask;
        bool hasStarted;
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
                    if (!hasStarted) InBackground(StayConnected);
                    hasStarted = true;
                    var found = look();
                    if (found != null) return found;
                    changed = news.Task;
                }
                await changed.Until(cancel).ConfigureAwait(false);
            }
        }

        /// <summary>Starts a job that nobody awaits, so a fault in it ends the session instead of going unseen.</summary>
        void InBackground(Func<Task> job) => work.Start(() => EndOnFault(job));

        async Task EndOnFault(Func<Task> job)
        {
            try
            {
                await Task.Run(job).ConfigureAwait(false);
            }
            catch (ThrowdownException error) when (error.IsSerialiserFault)
            {
                End(error);
            }
            // The session has ended, or else the next view or the next connection will ask again.
            catch (Exception error) when (error is ThrowdownException || error is OperationCanceledException) { }
            catch (Exception error)
            {
                End(new ThrowdownException("internal", $"The client has failed ({error.Message}).", error));
            }
        }

        void End(ThrowdownException reason)
        {
            lock (gate)
            {
                var isFirst = end == null;
                if (isFirst || reason.Code == "closed") end = reason;
                SetReady(null);
                if (isFirst) Raise(() => Failed?.Invoke(reason));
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
