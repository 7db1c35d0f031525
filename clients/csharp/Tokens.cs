namespace Throwdown.Internal
{
    using System;
    using System.Diagnostics;
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>Holds a client's token, and asks the game for another when it has none.</summary>
    sealed class Tokens
    {
        /// <summary>One call of the game's function.</summary>
        sealed class Asking
        {
            public readonly TaskCompletionSource<string> Answer = Waiting.Source<string>();
            public readonly Stopwatch Age = Stopwatch.StartNew();
            public int ChangesBefore;
        }

        /// <summary>How long the game's function may take before it counts as having thrown.</summary>
        public TimeSpan Limit { get; set; } = TimeSpan.FromSeconds(15);

        readonly Func<Task<string>> getToken;
        readonly SynchronizationContext context = SynchronizationContext.Current;

        // Guards the fields below it.
        readonly object gate = new object();
        string held;
        /// <summary>How often the token has been set, by which a late answer can tell that it has been overtaken.</summary>
        int changes;
        /// <summary>Set while the game is being asked, so that callers who overlap share one answer.</summary>
        Asking asking;

        public Tokens(string token, Func<Task<string>> getToken)
        {
            held = token;
            this.getToken = getToken;
        }

        public string Held
        {
            get { lock (gate) return held; }
            set { lock (gate) Hold(value); }
        }

        /// <summary>Whether another token can be had, and would help with this error.</summary>
        public bool CanRenewAfter(ThrowdownException error) => getToken != null && error.Code == "unauthorized";

        /// <summary>Forgets a token that the server has refused, unless another caller has replaced it already.</summary>
        public void Drop(string refused)
        {
            lock (gate)
            {
                if (held == refused) held = null;
            }
        }

        /// <summary>
        /// The token that is held, or else a new one. It fails with "offline" if the game cannot give one in time. Each caller
        /// has a timer of its own for that, so that none is left once they have all stopped waiting.
        /// </summary>
        public async Task<string> Get(CancellationToken cancel)
        {
            cancel.ThrowIfCancellationRequested();
            Asking call;
            bool isNew;
            lock (gate)
            {
                if (held != null || getToken == null) return held;
                isNew = !IsAwaited(asking);
                if (isNew) asking = new Asking { ChangesBefore = changes };
                call = asking;
            }
            if (isNew) Start(call);
            var answer = call.Answer.Task;
            if (await answer.EndsWithin(Limit - call.Age.Elapsed, cancel).ConfigureAwait(false)) return await answer.ConfigureAwait(false);
            StopSharing(call);
            throw new ThrowdownException("offline", $"No token could be had (getToken has not answered in {Limit.TotalSeconds} seconds).");
        }

        bool IsAwaited(Asking call)
        {
            lock (gate) return call != null && call == asking && call.Age.Elapsed < Limit;
        }

        void StopSharing(Asking call)
        {
            lock (gate)
            {
                if (asking == call) asking = null;
            }
        }

        void Hold(string token)
        {
            held = token;
            changes++;
        }

        void Start(Asking call)
        {
            // There may be nobody left to hear of a failure.
            Waiting.Forget(call.Answer.Task);
            // An engine's login calls work only on its main thread.
            if (context != null) context.Post(_ => Waiting.Forget(AskGame(call)), null);
            // A function that blocks must not use up the pool's threads, on which the timers and the socket depend.
            else new Thread(() => Waiting.Forget(AskGame(call))) { IsBackground = true }.Start();
        }

        async Task AskGame(Asking call)
        {
            // A main thread that has been held up finds a queue of calls, of which only the last is still wanted.
            if (!IsAwaited(call)) return;
            try
            {
                var token = await getToken().ConfigureAwait(false);
                lock (gate)
                {
                    // A late answer is kept if no other token has come meanwhile, so that a login which waits for a person still works.
                    if (IsAwaited(call) || changes == call.ChangesBefore) Hold(token);
                    StopSharing(call);
                }
                call.Answer.SetResult(token);
            }
            catch (Exception error)
            {
                StopSharing(call);
                call.Answer.SetException(new ThrowdownException("offline", $"No token could be had ({error.Message}).", error));
            }
        }
    }
}
