namespace Throwdown.Internal
{
    using System;
    using System.IO;
    using System.Runtime.Serialization;
    using RealSerialiser = System.Runtime.Serialization.Json.DataContractJsonSerializer;
    using Settings = System.Runtime.Serialization.Json.DataContractJsonSerializerSettings;

    /// <summary>
    /// The real serialiser, until a test makes it fail as it does under code stripping. The client's code finds this one first,
    /// because it is in the client's own namespace.
    /// </summary>
    sealed class DataContractJsonSerializer
    {
        /// <summary>"writing" and "reading" throw, and "members" reads objects that have nothing in them.</summary>
        public static volatile string Stripped;

        readonly Type type;
        readonly Settings settings;

        public DataContractJsonSerializer(Type type, Settings settings = null)
        {
            this.type = type;
            this.settings = settings;
        }

        public void WriteObject(Stream stream, object value)
        {
            if (Stripped == "writing") throw new InvalidDataContractException("A getter has been stripped.");
            new RealSerialiser(type, settings).WriteObject(stream, value);
        }

        public object ReadObject(Stream stream)
        {
            if (Stripped == "reading") throw new SerializationException("A setter has been stripped.");
            if (Stripped == "members") return FormatterServices.GetUninitializedObject(type);
            return new RealSerialiser(type, settings).ReadObject(stream);
        }
    }
}
