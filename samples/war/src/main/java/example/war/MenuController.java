package example.war;

import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class MenuController {
  @GetMapping("/")
  String menu(Model model) {
    model.addAttribute("dishes", List.of("Fish & chips", "Crème brûlée"));
    return "menu";
  }
}
