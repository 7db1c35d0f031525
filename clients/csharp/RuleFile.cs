namespace Throwdown
{
    using System.Collections.Generic;
    using System.Runtime.Serialization;

    /// <summary>A rule set that a player brings to a match, of at most 15 gestures. It needs Beats, Cycle or Extends.</summary>
    [DataContract]
    public sealed class RuleFile
    {
        /// <summary>It is "own" unless given, and cannot be the name of a rule set that the server offers.</summary>
        [DataMember(Name = "name", EmitDefaultValue = false)] public string Name { get; set; }
        [DataMember(Name = "description", EmitDefaultValue = false)] public string Description { get; set; }
        /// <summary>The name of a built-in rule set to add to.</summary>
        [DataMember(Name = "extends", EmitDefaultValue = false)] public string Extends { get; set; }
        /// <summary>Every gesture, in the order in which they are shown.</summary>
        [DataMember(Name = "gestures", EmitDefaultValue = false)] public string[] Gestures { get; set; }
        /// <summary>The verb of each win, by winner and then by loser. The plain verb is "beats".</summary>
        [DataMember(Name = "beats", EmitDefaultValue = false)] public Dictionary<string, Dictionary<string, string>> Beats { get; set; }
        /// <summary>The pairs of gestures that draw.</summary>
        [DataMember(Name = "draws", EmitDefaultValue = false)] public string[][] Draws { get; set; }
        /// <summary>An odd number of gestures in a ring, each of which beats half of the others.</summary>
        [DataMember(Name = "cycle", EmitDefaultValue = false)] public string[] Cycle { get; set; }
        /// <summary>With Cycle: "next" or "previous".</summary>
        [DataMember(Name = "eachBeats", EmitDefaultValue = false)] public string EachBeats { get; set; }
        [DataMember(Name = "emoji", EmitDefaultValue = false)] public Dictionary<string, string> Emoji { get; set; }
    }
}
