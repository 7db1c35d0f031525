<!-- Keeps Unity's code stripping from removing what the JSON serialiser finds by reflection. -->
<linker>
  <assembly fullname="Assembly-CSharp">
    <namespace fullname="Throwdown" preserve="all" />
  </assembly>
  <assembly fullname="System.Runtime.Serialization" preserve="all" />
  <assembly fullname="System.Configuration" preserve="all" ignoreIfMissing="1" />
</linker>
