<?xml version="1.0" encoding="UTF-8"?>
<!--
  Written by Nestjar, and read only by a standalone Tomcat. It would serve the launcher classes at
  the war's root, so requests for them go to a page that does not exist.
-->
<web-app>
  <servlet>
    <servlet-name>nestjar-not-found</servlet-name>
    <jsp-file>/WEB-INF/nestjar/not-found.jsp</jsp-file>
  </servlet>
  <servlet-mapping>
    <servlet-name>nestjar-not-found</servlet-name>
    <url-pattern>/org/springframework/boot/loader/*</url-pattern>
  </servlet-mapping>
</web-app>
