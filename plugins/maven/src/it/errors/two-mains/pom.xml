<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>errors</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>two-mains</artifactId>
</project>
