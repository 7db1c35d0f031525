namespace Throwdown
{
    using System;
    using System.Runtime.Serialization;
    using Throwdown.Internal;

    /// <summary>A leaderboard's row, which has a name, or one of a player's own ratings, which has rules.</summary>
    [DataContract]
    public sealed class Standing
    {
        [DataMember(Name = "id")] public string Id { get; private set; }
        [DataMember(Name = "name")] public string Name { get; private set; }
        [DataMember(Name = "rules")] public string Rules { get; private set; }
        [DataMember(Name = "pool")] public string Pool { get; private set; }
        [DataMember(Name = "rank")] public int? Rank { get; private set; }
        [DataMember(Name = "points")] public double Points { get; private set; }
        [DataMember(Name = "rating")] public double Rating { get; private set; }
        [DataMember(Name = "deviation")] public double Deviation { get; private set; }
        [DataMember(Name = "provisional")] public bool Provisional { get; private set; }
        [DataMember(Name = "matches")] public int Matches { get; private set; }
    }

    [DataContract]
    public sealed class Profile
    {
        [DataMember(Name = "id")] public string Id { get; private set; }
        [DataMember(Name = "name")] public string Name { get; private set; }
        [DataMember(Name = "wins")] public int Wins { get; private set; }
        [DataMember(Name = "losses")] public int Losses { get; private set; }
        [DataMember(Name = "draws")] public int Draws { get; private set; }
        [DataMember(Name = "ratings")] public Standing[] Ratings { get; private set; }
        [DataMember(Name = "poolRatings")] public Standing[] PoolRatings { get; private set; }
    }

    [DataContract]
    public sealed class Pool
    {
        [DataMember(Name = "name")] public string Name { get; private set; }
        [DataMember(Name = "rules")] public string Rules { get; private set; }
        [DataMember(Name = "firstTo")] public int? FirstTo { get; private set; }
        [DataMember(Name = "rounds")] public int? Rounds { get; private set; }
        [DataMember(Name = "moveSeconds")] public int MoveSeconds { get; private set; }
        /// <summary>"open", "closing" or "final".</summary>
        [DataMember(Name = "status")] public string Status { get; private set; }
        [DataMember(Name = "endsAt")] string EndsAtText { get; set; }

        /// <summary>Null if it has no end.</summary>
        public DateTimeOffset? EndsAt => EndsAtText == null ? (DateTimeOffset?)null : Json.Time(EndsAtText);
    }

    [DataContract]
    public sealed class Stats
    {
        /// <summary>How many matches the figures come from.</summary>
        [DataMember(Name = "matches")] public int Matches { get; private set; }
        [DataMember(Name = "people")] public Tally People { get; private set; }
        [DataMember(Name = "bots")] public Tally Bots { get; private set; }
        /// <summary>Wins in a row; negative for losses.</summary>
        [DataMember(Name = "streak")] public int Streak { get; private set; }
        [DataMember(Name = "gestures")] public GestureStats[] Gestures { get; private set; }
        /// <summary>A sentence, or null if no habit stands out from chance.</summary>
        [DataMember(Name = "habit")] public string Habit { get; private set; }
        /// <summary>The rule set that the habit was looked for in, or null if no round has been played.</summary>
        [DataMember(Name = "habitRules")] public string HabitRules { get; private set; }
        /// <summary>The people among those matches, the latest first.</summary>
        [DataMember(Name = "opponents")] public Opponent[] Opponents { get; private set; }
    }

    /// <summary>Someone whom the player has met. The wins and losses are the player's own.</summary>
    [DataContract]
    public sealed class Opponent
    {
        [DataMember(Name = "id")] public string Id { get; private set; }
        /// <summary>Someone else's text: turn rich text off where it is shown.</summary>
        [DataMember(Name = "name")] public string Name { get; private set; }
        [DataMember(Name = "erased")] public bool Erased { get; private set; }
        [DataMember(Name = "wins")] public int Wins { get; private set; }
        [DataMember(Name = "losses")] public int Losses { get; private set; }
        [DataMember(Name = "draws")] public int Draws { get; private set; }
    }

    [DataContract]
    public sealed class Tally
    {
        [DataMember(Name = "wins")] public int Wins { get; private set; }
        [DataMember(Name = "losses")] public int Losses { get; private set; }
        [DataMember(Name = "draws")] public int Draws { get; private set; }
    }

    [DataContract]
    public sealed class GestureStats
    {
        [DataMember(Name = "rules")] public string Rules { get; private set; }
        [DataMember(Name = "gesture")] public string Gesture { get; private set; }
        [DataMember(Name = "played")] public int Played { get; private set; }
        [DataMember(Name = "won")] public int Won { get; private set; }
    }
}
