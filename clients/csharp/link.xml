<!-- Keeps Unity's code stripping from removing what the JSON serialiser finds by reflection. -->
<linker>
  <!-- Unity compiles the folder into one of these two, and the other may not exist. The second is for Assets/Plugins. -->
  <assembly fullname="Assembly-CSharp" ignoreIfMissing="1">
    <namespace fullname="Throwdown" preserve="all" />
    <namespace fullname="Throwdown.Internal" preserve="all" />
  </assembly>
  <assembly fullname="Assembly-CSharp-firstpass" ignoreIfMissing="1">
    <namespace fullname="Throwdown" preserve="all" />
    <namespace fullname="Throwdown.Internal" preserve="all" />
  </assembly>
  <assembly fullname="System.Runtime.Serialization" preserve="all" />
  <assembly fullname="System.Configuration" preserve="all" ignoreIfMissing="1" />
</linker>
