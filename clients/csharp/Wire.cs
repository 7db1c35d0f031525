namespace Throwdown.Internal
{
    using System;
    using System.Globalization;
    using System.IO;
    using System.Runtime.Serialization;
    using System.Runtime.Serialization.Json;

    /// <summary>A frame to the server.</summary>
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

        /// <summary>A copy, so that the caller's object can be used for the next match too.</summary>
        public static Request From(string type, MatchSettings settings)
        {
            var request = Json.Read<Request>(Json.Write(settings ?? new MatchSettings()));
            request.Type = type;
            return request;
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
        [DataMember(Name = "retryAfter")] public double? RetryAfter { get; private set; }
        [DataMember(Name = "cancelled")] public string Cancelled { get; private set; }

        public ThrowdownException ToException(TimeSpan? header = null) =>
            new ThrowdownException(Code, Detail, RetryAfter == null ? header : TimeSpan.FromSeconds(RetryAfter.Value), Cancelled);
    }

    static class Json
    {
        public static byte[] Write<T>(T value)
        {
            var stream = new MemoryStream();
            new DataContractJsonSerializer(typeof(T)).WriteObject(stream, value);
            return stream.ToArray();
        }

        public static T Read<T>(byte[] bytes) => (T)new DataContractJsonSerializer(typeof(T)).ReadObject(new MemoryStream(bytes));

        public static DateTimeOffset Time(string text) => DateTimeOffset.Parse(text, CultureInfo.InvariantCulture);
    }
}
