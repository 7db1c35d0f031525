namespace Throwdown.Internal
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>Holds a client's token, and asks the game for another when it has none.</summary>
    sealed class Tokens
    {
        readonly Func<Task<string>> getToken;
        readonly SynchronizationContext context = SynchronizationContext.Current;

        // Guards the fields below it.
        readonly object gate = new object();
        string held;
        /// <summary>Set while the game is being asked, so that callers who overlap share one answer.</summary>
        TaskCompletionSource<string> asking;

        public Tokens(string token, Func<Task<string>> getToken)
        {
            held = token;
            this.getToken = getToken;
        }

        public string Held
        {
            get { lock (gate) return held; }
            set { lock (gate) held = value; }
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

        /// <summary>The token that is held, or else a new one. It fails with "offline" if the game cannot give one.</summary>
        public Task<string> Get()
        {
            TaskCompletionSource<string> answer;
            lock (gate)
            {
                if (held != null || getToken == null) return Task.FromResult(held);
                if (asking != null) return asking.Task;
                answer = asking = Waiting.Source<string>();
            }
            // An engine's login calls work only on its main thread.
            if (context != null) context.Post(_ => Waiting.Forget(AskGame(answer)), null);
            else Task.Run(() => AskGame(answer));
            return answer.Task;
        }

        async Task AskGame(TaskCompletionSource<string> answer)
        {
            try
            {
                var token = await getToken().ConfigureAwait(false);
                lock (gate)
                {
                    held = token;
                    asking = null;
                }
                answer.SetResult(token);
            }
            catch (Exception error)
            {
                lock (gate) asking = null;
                answer.SetException(new ThrowdownException("offline", $"No token could be had ({error.Message}).", error));
            }
        }
    }
}
