namespace Throwdown.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Remembers which ends of the player's matches a session has reported, so that it can find those it has missed.</summary>
    sealed class Finishes
    {
        const int MostKept = 1000;
        /// <summary>News of one match can be overtaken by news of another, though not by as much as this.</summary>
        static readonly TimeSpan Overlap = TimeSpan.FromSeconds(15);

        readonly Queue<string> oldestFirst = new Queue<string>();
        readonly HashSet<string> reported = new HashSet<string>();
        readonly HashSet<string> reportedOnThisConnection = new HashSet<string>();
        /// <summary>By the device's clock.</summary>
        DateTime? firstConnectedAt;
        /// <summary>By the server's clock, the last moment at which no end had been missed. It is null until a match has been shown.</summary>
        string completeAt;

        /// <summary>Whether there has been a break since the server's list of finished matches was last read.</summary>
        public bool IsBehind { get; private set; }

        public void NoteConnection()
        {
            IsBehind = firstConnectedAt != null;
            firstConnectedAt = firstConnectedAt ?? DateTime.UtcNow;
            reportedOnThisConnection.Clear();
        }

        public void NoteCaughtUp() => IsBehind = false;

        /// <summary>Takes the time from a view that has come by the socket.</summary>
        public void NoteNews(Match match)
        {
            if (!IsBehind) completeAt = match.ServerTime;
        }

        public void NoteReported(Match match)
        {
            reportedOnThisConnection.Add(match.Id);
            if (reported.Add(match.Id)) oldestFirst.Enqueue(match.Id);
            if (oldestFirst.Count <= MostKept) return;
            var oldest = oldestFirst.Dequeue();
            reported.Remove(oldest);
            reportedOnThisConnection.Remove(oldest);
        }

        /// <summary>
        /// Whether a view is older than an end that has been reported, as happens when HTTP overtakes the socket. On a later
        /// connection, such a view means that the server has been restored and the match is in play again.
        /// </summary>
        public bool IsOutdated(Match match) => !match.IsFinished && reportedOnThisConnection.Contains(match.Id);

        /// <summary>Whether this is one of the player's matches that has ended without the session reporting it.</summary>
        public bool WasMissed(Match match) => match.You != null && !reported.Contains(match.Id) && IsRecent(match);

        /// <summary>Whether a match has ended late enough that the session could have missed it.</summary>
        public bool IsRecent(Match match)
        {
            if (match.FinishedAt == null) return false;
            var finishedAt = Json.Time(match.FinishedAt);
            if (completeAt != null && finishedAt < Json.Time(completeAt) - Overlap) return false;
            // Two spans are compared, so the server's clock and the device's need not agree.
            return Json.Time(match.ServerTime) - finishedAt <= DateTime.UtcNow - firstConnectedAt;
        }
    }
}
