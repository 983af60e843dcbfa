<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nestjar.samples</groupId>
    <artifactId>samples</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>filters</artifactId>
  <packaging>pom</packaging>
  <description>A host that loads colour filters over the network, and swaps them while running</description>

  <modules>
    <module>host</module>
    <module>invert</module>
    <module>grey-1</module>
    <module>grey-2</module>
  </modules>
</project>
