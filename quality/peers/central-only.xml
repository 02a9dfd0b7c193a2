<settings>
  <!-- Some of the peers' POMs name repositories of their own, which are not to be asked. -->
  <mirrors>
    <mirror>
      <id>central-only</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>file:blocked</url>
      <blocked>true</blocked>
    </mirror>
  </mirrors>
</settings>
