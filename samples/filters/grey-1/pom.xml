<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nestjar.samples</groupId>
    <artifactId>filters</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>grey-1</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.nestjar.samples</groupId>
      <artifactId>host</artifactId>
      <version>1.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
