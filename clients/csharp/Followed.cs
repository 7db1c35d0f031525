namespace Throwdown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Security.Cryptography;
    using System.Text;

    /// <summary>Why the view that is held of a match may be out of date after a break.</summary>
    enum Doubt
    {
        None,
        /// <summary>It is a challenge that the server has not shown since.</summary>
        MayHaveEnded,
        /// <summary>The server has left it out of the open matches, but has not yet shown how it ended.</summary>
        Ended,
    }

    /// <summary>What a session knows of one match: its newest view, and the house bot's unopened commitments.</summary>
    sealed class Followed
    {
        readonly Dictionary<int, string> commitments = new Dictionary<int, string>();

        public Match Match { get; private set; }
        public Doubt Doubt { get; set; }
        /// <summary>Why the match can no longer be trusted.</summary>
        public ThrowdownException Fault { get; set; }

        /// <summary>Whether a round has gone by unseen with its commitment unchecked.</summary>
        public bool HasMissedRounds => Match.Last != null && commitments.Count > (commitments.ContainsKey(Match.Last.Number + 1) ? 1 : 0);

        public void Take(Match match)
        {
            Match = match;
            Doubt = Doubt.None;
            if (match.Last != null) Check(match.Last);
            // A group has no house bot, and may not have a second seat yet.
            if (match.Pick != null) return;
            // Only a round's first commitment counts, and only if it came before the player's move.
            var commitment = match.Seats[1].Commitment;
            if (commitment != null && !match.Seats[0].Moved && !commitments.ContainsKey(match.Round)) commitments[match.Round] = commitment;
        }

        public void Check(Round round)
        {
            if (!commitments.TryGetValue(round.Number, out var held)) return;
            commitments.Remove(round.Number);
            using (var sha = SHA256.Create())
            {
                var hash = sha.ComputeHash(Encoding.UTF8.GetBytes($"{Match.Id}:{round.Number}:{round.Gestures[1]}:{round.Salt}"));
                if (BitConverter.ToString(hash).Replace("-", "").ToLowerInvariant() == held) return;
            }
            Fault = new ThrowdownException("broken-commitment", $"The house did not play what it committed to in round {round.Number}.");
        }
    }
}
