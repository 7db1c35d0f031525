namespace Throwdown
{
    using System;
    using System.Threading.Tasks;
    using Throwdown.Internal;

    // Takes in each view of a match, and raises the events that it calls for. All but CheckMissedRounds run under the lock.
    public sealed partial class Session
    {
        void TakeNews(Match match)
        {
            Take(match);
            finishes.NoteNews(match);
        }

        void Take(Match match)
        {
            if (finishes.IsOutdated(match) || leftGroups.IsOutdated(match)) return;
            if (match.You != null && match.Seats.Length >= CrowdFromSeats) hasSeenCrowd = true;
            matches.TryGetValue(match.Id, out var followed);
            // On one socket a version never goes down, so this is a new socket to a server that has lost something.
            if (match.Version < followed?.Match.Version)
            {
                Lose(match.Id, new ThrowdownException("rewound", "The server has gone back to an earlier state of a match."));
                followed = null;
            }
            if (match.Pick != null && match.You == null)
            {
                DropGroup(match, followed);
                return;
            }
            var before = followed?.Match;
            var concernsPlayer = before != null || match.You != null || match.ReservedFor?.Id == Player.Id;
            if (!concernsPlayer) return;

            followed = followed ?? new Followed();
            Audit(followed, () => followed.Take(match));
            if (followed.HasMissedRounds) InBackground(() => CheckMissedRounds(followed, match));
            if (match.IsFinished) matches.Remove(match.Id);
            else matches[match.Id] = followed;
            Announce(match, before);
        }

        /// <summary>The group goes on without the player, so this is a last change and not a finish.</summary>
        void DropGroup(Match match, Followed followed)
        {
            leftGroups.Note(match);
            if (followed == null) return;
            // Whoever is waiting for the next change still holds this object, and finds the last view in it.
            followed.Take(match);
            matches.Remove(match.Id);
            Raise(() => Changed?.Invoke(match));
            if (match.Removed) Raise(() => Removed?.Invoke(match));
        }

        void Announce(Match match, Match before)
        {
            Raise(() => Changed?.Invoke(match));
            if (match.Removed && before?.Removed != true && !match.IsFinished)
            {
                Raise(() => Removed?.Invoke(match));
                return;
            }
            if (match.Status == before?.Status) return;
            if (match.Status == "playing") Raise(() => Started?.Invoke(match));
            else if (match.Status == "waiting" && match.You == null) Raise(() => Challenged?.Invoke(match));
            // An old match is shown again when it is read or a rematch is offered, and that is no finish.
            else if (match.IsFinished && (before != null || finishes.WasMissed(match)))
            {
                if (match.You != null) finishes.NoteReported(match);
                Raise(() => Finished?.Invoke(match));
            }
        }

        async Task CheckMissedRounds(Followed followed, Match match)
        {
            try
            {
                // The client's own token may have become another player's, so only a welcomed one is sent. None is needed.
                var rounds = await client.ReadRounds(match, ready?.Token, closed.Token).ConfigureAwait(false);
                lock (gate) Audit(followed, () => Array.ForEach(rounds, followed.Check));
            }
            catch (ThrowdownException error) when (error.Code == "not-found")
            {
                lock (gate) Lose(match.Id, error);
            }
        }

        void Audit(Followed followed, Action check)
        {
            var before = followed.Fault;
            check();
            var fault = followed.Fault;
            if (fault != before) Raise(() => Failed?.Invoke(fault));
        }

        void Lose(string id, ThrowdownException fault)
        {
            if (matches.TryGetValue(id, out var followed)) Audit(followed, () => followed.Fault = fault);
            matches.Remove(id);
        }
    }
}
