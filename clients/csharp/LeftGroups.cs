namespace Throwdown.Internal
{
    using System.Collections.Generic;

    /// <summary>Remembers the groups in which the player was seen to have no seat, so that a late answer cannot seat them again.</summary>
    sealed class LeftGroups
    {
        const int MostKept = 1000;

        readonly Queue<string> oldestFirst = new Queue<string>();
        readonly Dictionary<string, int> versions = new Dictionary<string, int>();

        public void Note(Match match)
        {
            if (!versions.ContainsKey(match.Id)) oldestFirst.Enqueue(match.Id);
            versions[match.Id] = match.Version;
            if (oldestFirst.Count > MostKept) versions.Remove(oldestFirst.Dequeue());
        }

        /// <summary>Joining again makes a newer version, so a view of that is not outdated.</summary>
        public bool IsOutdated(Match match) => versions.TryGetValue(match.Id, out var version) && match.Version <= version;

        /// <summary>No answer outlives its connection, and the next connection may be to a server that has been restored.</summary>
        public void NoteConnection()
        {
            oldestFirst.Clear();
            versions.Clear();
        }
    }
}
