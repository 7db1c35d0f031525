namespace Throwdown.Internal
{
    using System;
    using System.Threading.Tasks;

    /// <summary>Counts what has begun and not yet ended, so that its owner can wait until nothing is left.</summary>
    sealed class Work
    {
        // Guards the fields below it.
        readonly object gate = new object();
        int unfinished;
        TaskCompletionSource<bool> allEnded;

        /// <summary>Starts a task on this thread, and counts it until it ends in any way.</summary>
        public T Start<T>(Func<T> start) where T : Task
        {
            Enter();
            try
            {
                var task = start();
                task.OnEnd(Leave);
                return task;
            }
            catch
            {
                Leave();
                throw;
            }
        }

        /// <summary>Runs an action on this thread, and counts it meanwhile.</summary>
        public void Do(Action action)
        {
            Enter();
            try
            {
                action();
            }
            finally
            {
                Leave();
            }
        }

        /// <summary>Completes as soon as nothing is unfinished. It never fails.</summary>
        public Task Ended()
        {
            lock (gate) return unfinished == 0 ? Task.CompletedTask : allEnded.Task;
        }

        void Enter()
        {
            lock (gate)
            {
                if (unfinished == 0) allEnded = new TaskCompletionSource<bool>();
                unfinished++;
            }
        }

        void Leave()
        {
            TaskCompletionSource<bool> ended;
            lock (gate)
            {
                unfinished--;
                if (unfinished > 0) return;
                ended = allEnded;
            }
            // Whoever waits goes on in this thread, so this is done outside the lock.
            ended.SetResult(true);
        }
    }
}
