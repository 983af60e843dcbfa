<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nestjar.samples</groupId>
    <artifactId>samples</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>calculator</artifactId>
  <description>A shell that loads its commands by name, and uses little of its libraries</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
      <version>3.22.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>nestjar</id>
      <activation>
        <property>
          <name>!plain</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.nestjar</groupId>
            <artifactId>nestjar-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
