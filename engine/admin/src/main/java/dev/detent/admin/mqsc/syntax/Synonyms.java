package dev.detent.admin.mqsc.syntax;

import java.util.HashMap;
import java.util.Map;

/** MQ's fixed abbreviations. Nothing else may be shortened, and {@code DELETE} has none. */
public final class Synonyms {
    private static final Map<String, String> VERBS = pairs("""
            ALT=ALTER ARC=ARCHIVE DEF=DEFINE DIS=DISPLAY REC=RECOVER REF=REFRESH RES=RESOLVE REV=RVERIFY STA=START
            EXIT=END QUIT=END""");

    private static final Map<String, String> OBJECTS = pairs("""
            Q=QUEUE QL=QLOCAL QA=QALIAS QM=QMODEL QR=QREMOTE QS=QSTATUS PRO=PROCESS TPS=TPSTATUS SBS=SBSTATUS
            IND=INDOUBT CHL=CHANNEL CHS=CHSTATUS CHI=CHINIT CS=CMDSERV LSTR=LISTENER NL=NAMELIST SEC=SECURITY
            STC=STGCLASS BP=BUFFPOOL THD=THREAD APS=APSTATUS LSS=LSSTATUS SVS=SVSTATUS QMS=QMSTATUS""");

    private static final Map<String, String> ATTRIBUTES = pairs("TARGQ=TARGET QTYPE=TYPE");

    private Synonyms() {}

    public static String ofVerb(String word) {
        return VERBS.getOrDefault(word, word);
    }

    public static String ofObject(String word) {
        return OBJECTS.getOrDefault(word, word);
    }

    public static String ofAttribute(String word) {
        return ATTRIBUTES.getOrDefault(word, word);
    }

    private static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new HashMap<>();
        for (String pair : text.replace('\n', ' ').split(" ", -1)) {
            String[] sides = pair.split("=", 2);
            pairs.put(sides[0], sides[1]);
        }
        return pairs;
    }
}
