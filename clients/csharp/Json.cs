namespace Throwdown.Internal
{
    using System;
    using System.Globalization;
    using System.IO;
    using System.Runtime.Serialization.Json;

    /// <summary>Reads and writes JSON, and tells a fault of the network, which may pass, from one of the serialiser, which will not.</summary>
    static class Json
    {
        static readonly DataContractJsonSerializerSettings MapsAsObjects = new DataContractJsonSerializerSettings { UseSimpleDictionaryFormat = true };

        public static byte[] Write(object value) => Guard($"write a {value.GetType().Name}", () =>
        {
            var stream = new MemoryStream();
            new DataContractJsonSerializer(value.GetType(), MapsAsObjects).WriteObject(stream, value);
            return stream.ToArray();
        });

        public static T Read<T>(byte[] bytes)
        {
            if (!IsWholeObject(bytes)) throw new ThrowdownException("offline", "The answer was cut short, or did not come from a Throwdown server.");
            return Guard($"read a {typeof(T).Name}", () => (T)new DataContractJsonSerializer(typeof(T), MapsAsObjects).ReadObject(new MemoryStream(bytes)));
        }

        public static DateTimeOffset Time(string text) => DateTimeOffset.Parse(text, CultureInfo.InvariantCulture);

        public static ThrowdownException Fault(string action, Exception cause = null) =>
            new ThrowdownException("serialiser", $"The JSON serialiser could not {action}. If this build strips code, check that link.xml covers the client.", cause);

        static T Guard<T>(string action, Func<T> run)
        {
            try
            {
                return run();
            }
            // What is thrown depends on what has been stripped.
            catch (Exception error)
            {
                throw Fault(action, error);
            }
        }

        /// <summary>Whether the text opens a JSON object and closes it. The serialiser cannot be asked, since it may be what is broken.</summary>
        static bool IsWholeObject(byte[] bytes)
        {
            var depth = 0;
            var isInString = false;
            for (var at = 0; at < bytes.Length; at++)
            {
                var symbol = (char)bytes[at];
                if (isInString)
                {
                    if (symbol == '\\') at++;
                    else if (symbol == '"') isInString = false;
                }
                else if (symbol == '{') depth++;
                else if (depth == 0 && !char.IsWhiteSpace(symbol)) return false;
                else if (symbol == '"') isInString = true;
                else if (symbol == '}' && --depth == 0) return true;
            }
            return false;
        }
    }
}
