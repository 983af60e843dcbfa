package app;

/** Nothing refers to it. */
public class Spare {}
