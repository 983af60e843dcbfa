package core;

import com.google.common.reflect.ClassPath;

public class Work {
  public static String run() throws Exception {
    var classPath = ClassPath.from(Work.class.getClassLoader());
    return "plug-ins " + classPath.getTopLevelClasses("core.plugins").size();
  }
}
