package example.service;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class NotesPage {
  private final NoteRepository notes;

  NotesPage(NoteRepository notes) {
    this.notes = notes;
  }

  @GetMapping("/")
  String show(Model model) {
    model.addAttribute("notes", notes.findAll());
    return "notes";
  }
}
