namespace Throwdown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Security.Cryptography;
    using System.Text;

    /// <summary>What a session knows of one match: its newest view, and the house bot's unopened commitments.</summary>
    sealed class Followed
    {
        readonly Dictionary<int, string> commitments = new Dictionary<int, string>();

        public Match Match { get; private set; }
        /// <summary>Why the match can no longer be trusted.</summary>
        public ThrowdownException Fault { get; set; }

        /// <summary>Whether a round has gone by unseen with its commitment unchecked.</summary>
        public bool HasMissedRounds => Match.Last != null && commitments.Count > (commitments.ContainsKey(Match.Last.Number + 1) ? 1 : 0);

        public void Take(Match match)
        {
            Match = match;
            if (match.Last != null) Check(match.Last);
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
