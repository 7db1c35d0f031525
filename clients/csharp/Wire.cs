namespace Throwdown.Internal
{
    using System;
    using System.Runtime.Serialization;

    /// <summary>A frame to the server, or the body of an HTTP request.</summary>
    [DataContract]
    sealed class Request : MatchSettings
    {
        [DataMember(Name = "type", EmitDefaultValue = false)] public string Type;
        [DataMember(Name = "id", EmitDefaultValue = false)] public long? Id;
        [DataMember(Name = "token", EmitDefaultValue = false)] public string Token;
        [DataMember(Name = "invite", EmitDefaultValue = false)] public string Invite;
        [DataMember(Name = "match", EmitDefaultValue = false)] public string Match;
        [DataMember(Name = "round", EmitDefaultValue = false)] public int? Round;
        [DataMember(Name = "gesture", EmitDefaultValue = false)] public string Gesture;
        [DataMember(Name = "groups", EmitDefaultValue = false)] public bool Groups;
        [DataMember(Name = "player", EmitDefaultValue = false)] public string Player;

        /// <summary>A copy, so that the caller's object can be used for the next match too.</summary>
        public static Request From(string type, MatchSettings settings)
        {
            settings = settings ?? new MatchSettings();
            return new Request
            {
                Type = type,
                Rules = settings.Rules,
                OwnRules = settings.OwnRules,
                FirstTo = settings.FirstTo,
                Rounds = settings.Rounds,
                MoveSeconds = settings.MoveSeconds,
                Pick = settings.Pick,
                Capacity = settings.Capacity,
                HostPlays = settings.HostPlays,
                Bot = settings.Bot,
                Opponent = settings.Opponent,
                WaitSeconds = settings.WaitSeconds,
                RequestId = settings.RequestId,
                Pool = settings.Pool,
            };
        }
    }

    /// <summary>A frame from the server, or a problem document.</summary>
    [DataContract]
    sealed class Reply
    {
        [DataMember(Name = "type")] public string Type { get; private set; }
        [DataMember(Name = "id")] public long? Id { get; private set; }
        [DataMember(Name = "match")] public Match Match { get; private set; }
        [DataMember(Name = "player")] public Player Player { get; private set; }
        [DataMember(Name = "code")] public string Code { get; private set; }
        [DataMember(Name = "detail")] public string Detail { get; private set; }
        [DataMember(Name = "title")] public string Title { get; private set; }
        [DataMember(Name = "status")] public int? Status { get; private set; }
        [DataMember(Name = "faults")] public string[] Faults { get; private set; }
        [DataMember(Name = "retryAfter")] public double? RetryAfter { get; private set; }
        [DataMember(Name = "cancelled")] public string Cancelled { get; private set; }
        [DataMember(Name = "matchId")] public string MatchId { get; private set; }

        public static Reply ReadFrame(byte[] bytes)
        {
            var frame = Json.Read<Reply>(bytes);
            // Where stripping has removed members, the serialiser skips their values and throws nothing.
            if (!frame.IsComplete) throw Json.Fault("fill in a frame");
            return frame;
        }

        public static Reply ReadProblem(byte[] bytes)
        {
            var problem = Json.Read<Reply>(bytes);
            if (problem.Code == null) throw Json.Fault("fill in an error");
            return problem;
        }

        bool IsComplete
        {
            get
            {
                if (Type == "match") return Match?.Id != null;
                if (Type == "welcome") return Player?.Id != null;
                if (Type == "error") return Code != null;
                return Type != null;
            }
        }

        public ThrowdownException ToException(TimeSpan? header = null) =>
            new ThrowdownException(Code, Detail, RetryAfter == null ? header : TimeSpan.FromSeconds(RetryAfter.Value), Cancelled)
            {
                MatchId = MatchId,
                Faults = Faults,
            };
    }
}
