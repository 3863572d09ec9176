package dev.detent.core.audit;

/** The interface by which a request came. */
public enum Via {
    /** The client port or an embedded connection: JMS, links, and the command line with its MQSC. */
    CLIENT,
    PCF,
    JMX,
    HTTP,
    /** The start-up script. */
    SCRIPT
}
