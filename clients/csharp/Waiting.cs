using System;
using System.Threading;
using System.Threading.Tasks;

namespace Throwdown
{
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

        /// <summary>Looks at a failure that nobody is waiting for, so that no engine logs it.</summary>
        public static void Forget(Task task) => task.ContinueWith(done => done.Exception, TaskScheduler.Default);
    }
}
