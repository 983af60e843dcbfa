<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nestjar.samples</groupId>
    <artifactId>samples</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>properties</artifactId>
  <description>Runs SQL with the JDBC driver and settings that it finds in a folder beside it</description>

  <dependencies>
    <dependency>
      <groupId>de.vandermeer</groupId>
      <artifactId>asciitable</artifactId>
      <version>0.3.2</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>query</finalName>
    <plugins>
      <!-- Fills target/database/ as whoever installs the application would. The driver is no dependency. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifact>com.h2database:h2:2.4.240</artifact>
              <outputDirectory>${project.build.directory}/database</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <resources>
                <resource>
                  <directory>database</directory>
                </resource>
              </resources>
              <outputDirectory>${project.build.directory}/database</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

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
            <configuration>
              <mode>properties</mode>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
