namespace Throwdown
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.Serialization;
    using Throwdown.Internal;

    /// <summary>A match as one player sees it at one moment. Seats count from 1, and null means nobody.</summary>
    [DataContract]
    public sealed class Match
    {
        [DataMember(Name = "id")] public string Id { get; private set; }
        [DataMember(Name = "version")] public int Version { get; private set; }
        /// <summary>"waiting", "playing" or "finished".</summary>
        [DataMember(Name = "status")] public string Status { get; private set; }
        [DataMember(Name = "origin")] public string Origin { get; private set; }
        [DataMember(Name = "rules")] public string Rules { get; private set; }
        /// <summary>Whether the rule set is its host's own. Its names, verbs and description are then someone else's text.</summary>
        [DataMember(Name = "ownRules")] public bool OwnRules { get; private set; }
        [DataMember(Name = "firstTo")] public int? FirstTo { get; private set; }
        [DataMember(Name = "rounds")] public int? Rounds { get; private set; }
        /// <summary>"winner" or "loser" in a group, and null in a match of two.</summary>
        [DataMember(Name = "pick")] public string Pick { get; private set; }
        [DataMember(Name = "capacity")] public int Capacity { get; private set; }
        [DataMember(Name = "moveSeconds")] public int MoveSeconds { get; private set; }
        [DataMember(Name = "rated")] public bool Rated { get; private set; }
        [DataMember(Name = "seats")] public Seat[] Seats { get; private set; }
        [DataMember(Name = "reservedFor")] public Player ReservedFor { get; private set; }
        /// <summary>Whom a challenge or a rematch offer was for, if it ended before it began. Otherwise it is null.</summary>
        [DataMember(Name = "offeredTo")] public Player OfferedTo { get; private set; }
        [DataMember(Name = "round")] public int Round { get; private set; }
        [DataMember(Name = "last")] public Round Last { get; private set; }
        [DataMember(Name = "result")] public Result Result { get; private set; }
        [DataMember(Name = "cancelled")] public string Cancelled { get; private set; }
        /// <summary>Whether it ended because a player was banned or erased, and not by their own choice.</summary>
        [DataMember(Name = "evicted")] public bool Evicted { get; private set; }
        /// <summary>Whether the host of this group has removed the player who is shown this view.</summary>
        [DataMember(Name = "removed")] public bool Removed { get; private set; }
        [DataMember(Name = "rematch")] public RematchOffer Rematch { get; private set; }
        /// <summary>Null until the player has a seat, and again once they have left a group or been removed from it before its start.</summary>
        [DataMember(Name = "you")] public You You { get; private set; }
        [DataMember(Name = "createdAt")] public string CreatedAt { get; private set; }
        [DataMember(Name = "finishedAt")] public string FinishedAt { get; private set; }
        [DataMember(Name = "deadline")] public string Deadline { get; private set; }
        [DataMember(Name = "serverTime")] public string ServerTime { get; private set; }

        public bool IsFinished => Status == "finished";
        public bool IsMyTurn => Status == "playing" && You != null && You.Gesture == null && Seats[You.Seat - 1].Out == null;

        /// <summary>What was left on the clock when this view was sent. Count down from it.</summary>
        public TimeSpan? TimeLeft => Deadline == null ? (TimeSpan?)null : Json.Time(Deadline) - Json.Time(ServerTime);
    }

    [DataContract]
    public sealed class Seat
    {
        /// <summary>"player", "bot" or "open".</summary>
        [DataMember(Name = "kind")] public string Kind { get; private set; }
        [DataMember(Name = "id")] public string Id { get; private set; }
        /// <summary>Someone else's text: turn rich text off where it is shown.</summary>
        [DataMember(Name = "name")] public string Name { get; private set; }
        [DataMember(Name = "score")] public int Score { get; private set; }
        [DataMember(Name = "moved")] public bool Moved { get; private set; }
        /// <summary>In a group, the round in which the seat dropped out or became safe. It is null while the seat is in.</summary>
        [DataMember(Name = "out")] public int? Out { get; private set; }
        /// <summary>Why the seat is out: today "score", "timeout", "resignation", "removal", "hosting" or "absence".</summary>
        [DataMember(Name = "outBy")] public string OutBy { get; private set; }
        /// <summary>Whether the host has removed this seat's player since the start.</summary>
        [DataMember(Name = "removed")] public bool Removed { get; private set; }
        [DataMember(Name = "commitment")] public string Commitment { get; private set; }
        [DataMember(Name = "away")] public bool Away { get; private set; }
        [DataMember(Name = "excused")] public bool Excused { get; private set; }
        [DataMember(Name = "erased")] public bool Erased { get; private set; }
        [DataMember(Name = "ratingChange")] public double? RatingChange { get; private set; }
    }

    [DataContract]
    public sealed class Round
    {
        [DataMember(Name = "round")] public int Number { get; private set; }
        /// <summary>One for each seat. In a group, a seat that did not play has null.</summary>
        [DataMember(Name = "gestures")] public string[] Gestures { get; private set; }
        /// <summary>In a group, each seat's wins less its losses, or null if it did not play. A match of two has no array.</summary>
        [DataMember(Name = "nets")] public int?[] Nets { get; private set; }
        [DataMember(Name = "winner")] public int? Winner { get; private set; }
        [DataMember(Name = "reason")] public string Reason { get; private set; }
        [DataMember(Name = "salt")] public string Salt { get; private set; }
    }

    [DataContract]
    public sealed class Result
    {
        [DataMember(Name = "winner")] public int? Winner { get; private set; }
        /// <summary>The seat that was picked by a group that was looking for a loser.</summary>
        [DataMember(Name = "loser")] public int? Loser { get; private set; }
        [DataMember(Name = "by")] public string By { get; private set; }
    }

    [DataContract]
    public sealed class RematchOffer
    {
        [DataMember(Name = "id")] public string Id { get; private set; }
        [DataMember(Name = "offeredBy")] public int OfferedBy { get; private set; }
    }

    [DataContract]
    public sealed class You
    {
        [DataMember(Name = "seat")] public int Seat { get; private set; }
        [DataMember(Name = "gesture")] public string Gesture { get; private set; }
        [DataMember(Name = "invite")] public string Invite { get; private set; }
    }

    [DataContract]
    public sealed class Player
    {
        [DataMember(Name = "id", EmitDefaultValue = false)] public string Id { get; private set; }
        [DataMember(Name = "name")] public string Name { get; internal set; }
        /// <summary>Given only in a match's OfferedTo.</summary>
        [DataMember(Name = "erased", EmitDefaultValue = false)] public bool Erased { get; private set; }
        /// <summary>Given only by a sign-up.</summary>
        [DataMember(Name = "token", EmitDefaultValue = false)] public string Token { get; private set; }
    }

    [DataContract]
    public sealed class RuleSet
    {
        [DataMember(Name = "name")] public string Name { get; private set; }
        /// <summary>Null if it has none.</summary>
        [DataMember(Name = "description")] public string Description { get; private set; }
        [DataMember(Name = "gestures")] public string[] Gestures { get; private set; }
        /// <summary>The emoji of each gesture that has one, by its name.</summary>
        [DataMember(Name = "emoji")] public Dictionary<string, string> Emoji { get; private set; }
        /// <summary>Who beats whom. Any other pair draws.</summary>
        [DataMember(Name = "wins")] public WinningPair[] Wins { get; private set; }
    }

    [DataContract]
    public sealed class WinningPair
    {
        [DataMember(Name = "winner")] public string Winner { get; private set; }
        [DataMember(Name = "loser")] public string Loser { get; private set; }
        [DataMember(Name = "reason")] public string Reason { get; private set; }
    }

    [DataContract]
    public sealed class Page<T>
    {
        [DataMember(Name = "items")] public T[] Items { get; private set; }
        /// <summary>The cursor of the next page, or null.</summary>
        [DataMember(Name = "next")] public string Next { get; private set; }
    }

    /// <summary>Whatever is left null takes the server's default.</summary>
    [DataContract]
    public class MatchSettings
    {
        [DataMember(Name = "rules", EmitDefaultValue = false)] public string Rules { get; set; }
        /// <summary>In place of Rules, for an invite, a Bot or a Pick.</summary>
        [DataMember(Name = "ownRules", EmitDefaultValue = false)] public RuleFile OwnRules { get; set; }
        [DataMember(Name = "firstTo", EmitDefaultValue = false)] public int? FirstTo { get; set; }
        [DataMember(Name = "rounds", EmitDefaultValue = false)] public int? Rounds { get; set; }
        [DataMember(Name = "moveSeconds", EmitDefaultValue = false)] public int? MoveSeconds { get; set; }
        /// <summary>"winner" or "loser", to host a group.</summary>
        [DataMember(Name = "pick", EmitDefaultValue = false)] public string Pick { get; set; }
        /// <summary>A group's most seats, the host's included: from 2 to 256, and 32 unless given.</summary>
        [DataMember(Name = "capacity", EmitDefaultValue = false)] public int? Capacity { get; set; }
        /// <summary>False to host a group without playing in it.</summary>
        [DataMember(Name = "hostPlays", EmitDefaultValue = false)] public bool? HostPlays { get; set; }
        [DataMember(Name = "bot", EmitDefaultValue = false)] public string Bot { get; set; }
        /// <summary>A player's id, to challenge them.</summary>
        [DataMember(Name = "opponent", EmitDefaultValue = false)] public string Opponent { get; set; }
        [DataMember(Name = "waitSeconds", EmitDefaultValue = false)] public int? WaitSeconds { get; set; }
        /// <summary>The session makes one up unless this is set.</summary>
        [DataMember(Name = "requestId", EmitDefaultValue = false)] public string RequestId { get; set; }
        /// <summary>For a quick match only.</summary>
        [DataMember(Name = "pool", EmitDefaultValue = false)] public string Pool { get; set; }
    }

    /// <summary>Another token for a player. It is shown this once.</summary>
    [DataContract]
    public sealed class NewToken
    {
        [DataMember(Name = "token")] public string Token { get; private set; }
    }
}
