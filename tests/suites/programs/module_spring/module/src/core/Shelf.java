package core;

import org.springframework.stereotype.Service;

@Service
public class Shelf {}
