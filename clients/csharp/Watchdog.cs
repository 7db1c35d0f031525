namespace Throwdown.Internal
{
    using System;
    using System.Threading;

    /// <summary>Times a connection's silence. Each call to it starts the count again.</summary>
    sealed class Watchdog : IDisposable
    {
        readonly Action ping;
        readonly Action overdue;
        readonly Timer timer;

        // Guards the fields below it.
        readonly object gate = new object();
        /// <summary>Set while the next step is a ping: how long its answer may take.</summary>
        TimeSpan? pingTimeout;
        bool isDisposed;

        /// <summary>Once the time is up, <paramref name="overdue"/> is called every <see cref="Client.AnswerTime"/>.</summary>
        public Watchdog(Action ping, Action overdue)
        {
            this.ping = ping;
            this.overdue = overdue;
            timer = new Timer(_ => OnTime(), null, Timeout.Infinite, Timeout.Infinite);
        }

        public void Allow(TimeSpan silence) => Set(silence, null);

        public void PingAfter(TimeSpan silence, TimeSpan timeout) => Set(silence, timeout);

        public void Dispose()
        {
            lock (gate)
            {
                isDisposed = true;
                timer.Dispose();
            }
        }

        void Set(TimeSpan silence, TimeSpan? timeout)
        {
            lock (gate)
            {
                pingTimeout = timeout;
                timer.Change(silence, Client.AnswerTime);
            }
        }

        void OnTime()
        {
            lock (gate)
            {
                if (isDisposed) return;
                if (pingTimeout != null)
                {
                    Allow(pingTimeout.Value);
                    // This is done under the lock, so that no ping can begin after Dispose has returned.
                    ping();
                    return;
                }
            }
            overdue();
        }
    }
}
