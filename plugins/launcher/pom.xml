<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nestjar</groupId>
    <artifactId>nestjar-plugins</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>nestjar-launcher</artifactId>
  <packaging>pom</packaging>
  <description>The launcher command, with a classifier for each platform</description>

  <properties>
    <launcher.file>${project.basedir}/../../target/release/launcher</launcher.file>
    <!-- Set it, with the file, to publish a binary that was built for another platform. -->
    <platform>${os.detected.classifier}</platform>
  </properties>

  <build>
    <extensions>
      <extension>
        <groupId>kr.motd.maven</groupId>
        <artifactId>os-maven-plugin</artifactId>
        <version>1.7.1</version>
      </extension>
    </extensions>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>attach-artifact</goal>
            </goals>
            <configuration>
              <artifacts>
                <artifact>
                  <file>${launcher.file}</file>
                  <type>exe</type>
                  <classifier>${platform}</classifier>
                </artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
