<%@ page contentType="text/html; charset=UTF-8" session="false" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<!DOCTYPE html>
<html lang="en">
  <head>
    <title>Menu</title>
    <link rel="stylesheet" href="<c:url value='/css/menu.css'/>">
    <script src="<c:url value='/webjars/jquery/3.7.1/jquery.min.js'/>"></script>
  </head>
  <body>
    <ul>
      <c:forEach var="dish" items="${dishes}">
        <li><c:out value="${dish}"/></li>
      </c:forEach>
    </ul>
    <script>$("li").on("click", (event) => $(event.target).toggleClass("ordered"));</script>
  </body>
</html>
