namespace Throwdown.Internal
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;

    static class Waiting
    {
        public static TaskCompletionSource<T> Source<T>() => new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);

        /// <summary>Stops waiting when told to, whether or not the runtime can interrupt what the task is doing.</summary>
        public static async Task Until(this Task task, CancellationToken cancel)
        {
            var cancelled = Source<bool>();
            using (cancel.Register(() => cancelled.TrySetResult(true)))
            {
                if (await Task.WhenAny(task, cancelled.Task).ConfigureAwait(false) != task)
                {
                    Forget(task);
                    throw new OperationCanceledException(cancel);
                }
            }
            await task.ConfigureAwait(false);
        }

        public static async Task<T> Until<T>(this Task<T> task, CancellationToken cancel)
        {
            await ((Task)task).Until(cancel).ConfigureAwait(false);
            return task.Result;
        }

        /// <summary>Whether the task ends in time, in any way. Its timer is gone when it completes.</summary>
        public static async Task<bool> EndsWithin(this Task task, TimeSpan time, CancellationToken cancel)
        {
            using (var cutShort = CancellationTokenSource.CreateLinkedTokenSource(cancel))
            {
                var pause = Pause(time < TimeSpan.Zero ? TimeSpan.Zero : time, cutShort.Token);
                await Task.WhenAny(task, pause).ConfigureAwait(false);
                cutShort.Cancel();
                await pause.ConfigureAwait(false);
            }
            cancel.ThrowIfCancellationRequested();
            return task.IsCompleted;
        }

        /// <summary>Waits for a time, or less if it is cut short, which is no failure. Its timer is gone when it completes.</summary>
        public static async Task Pause(TimeSpan time, CancellationToken cutShort)
        {
            // Setting a timer wakes Mono's timer thread, which crashes a program that exits in that moment.
            if (cutShort.IsCancellationRequested) return;
            var over = Source<bool>();
            using (cutShort.Register(() => over.TrySetResult(true)))
            using (new Timer(_ => over.TrySetResult(true), null, time, Timeout.InfiniteTimeSpan))
            {
                await over.Task.ConfigureAwait(false);
            }
        }

        /// <summary>Runs a brief action on the thread that ends the task, so that nothing is left in the pool's queue.</summary>
        public static void OnEnd(this Task task, Action action) =>
            task.ContinueWith(_ => action(), CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);

        /// <summary>Completes after the task, on a foreground thread, which the runtime lets finish before it exits.</summary>
        public static Task OffThePool(this Task task)
        {
            if (task.IsCompleted) return task;
            var ended = new TaskCompletionSource<bool>();
            task.OnEnd(() => new Thread(() => ended.SetResult(true)) { IsBackground = false }.Start());
            return ended.Task;
        }

        /// <summary>Looks at a failure that nobody is waiting for, so that no engine logs it.</summary>
        public static void Forget(Task task) => task.OnEnd(() => task.Exception?.Handle(_ => true));
    }
}
