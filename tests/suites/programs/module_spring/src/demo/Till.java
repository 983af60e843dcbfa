package demo;

import org.springframework.stereotype.Service;

@Service
public class Till {}
