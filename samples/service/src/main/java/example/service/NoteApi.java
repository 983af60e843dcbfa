package example.service;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/notes")
class NoteApi {
  record Draft(@NotBlank @Size(max = 200) String text) {}

  private final NoteRepository notes;

  NoteApi(NoteRepository notes) {
    this.notes = notes;
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  Note create(@Valid @RequestBody Draft draft) {
    return notes.save(new Note(draft.text()));
  }

  @GetMapping("/{id}")
  Note read(@PathVariable long id) {
    return notes
        .findById(id)
        .orElseThrow(
            () -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no note " + id));
  }

  @ExceptionHandler(DataIntegrityViolationException.class)
  ProblemDetail duplicate() {
    return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "That note exists already");
  }
}
