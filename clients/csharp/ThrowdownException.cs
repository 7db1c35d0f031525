namespace Throwdown
{
    using System;

    public sealed class ThrowdownException : Exception
    {
        /// <summary>
        /// The server's code, or one of the client's own: "offline" when no answer came, "broken-commitment" when a house
        /// bot did not play what it had committed to, "rewound" when the server has gone back, "serialiser" when JSON
        /// cannot be read or written in this build, and "closed".
        /// </summary>
        public string Code { get; }
        public TimeSpan? RetryAfter { get; }
        /// <summary>With "match-over": why an invite was cancelled, if it was.</summary>
        public string Cancelled { get; }
        /// <summary>With "match-full", for a group: the game that can be watched.</summary>
        public string MatchId { get; internal set; }
        /// <summary>With "invalid-rules": everything that is wrong with the rule set.</summary>
        public string[] Faults { get; internal set; }

        public ThrowdownException(string code, string detail, TimeSpan? retryAfter = null, string cancelled = null) : base(detail)
        {
            Code = code;
            RetryAfter = retryAfter;
            Cancelled = cancelled;
        }

        internal ThrowdownException(string code, string detail, Exception cause) : base(detail, cause)
        {
            Code = code;
        }

        internal bool IsSerialiserFault => Code == "serialiser";

        /// <summary>Whether the same request may work later.</summary>
        public bool IsPassing => Code == "offline" || Code == "unavailable" || Code == "rate-limited";

        /// <summary>How long to wait after so many tries: what the server has asked for, or else a growing time.</summary>
        internal TimeSpan Pause(int tries)
        {
            // Spread out, so that a restarted server's clients do not all return in the same instant.
            var spread = 0.5 + Guid.NewGuid().ToByteArray()[0] / 512.0;
            return RetryAfter ?? TimeSpan.FromSeconds(Math.Min(2.5, 0.1 * Math.Pow(2, tries)) * spread);
        }
    }
}
